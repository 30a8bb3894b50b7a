from collections import Counter

from golf import pool
from golf.engine import QUEEN_ON_KING, RULE_SETS, Deal, solve
from golf.models import PooledDeal
from tests.support.api import at_once
from tests.support.deals import DEAL


def test_the_schedule_tops_each_pool_up_with_winnable_deals(db, settings):
    settings.GOLF_POOL_SIZE = 2
    PooledDeal.objects.create(rules="standard", deal=DEAL)
    assert [pool.prove_one() for _ in range(6)] == [True] * 5 + [False]
    pooled = list(PooledDeal.objects.all())
    assert Counter(deal.rules for deal in pooled) == dict.fromkeys(RULE_SETS, 2)
    assert all(solve(deal.deal, RULE_SETS[deal.rules]).winnable for deal in pooled)


def test_a_game_takes_its_deal_from_its_own_pool_and_then_deals_on_the_spot(api):
    PooledDeal.objects.create(rules="standard", deal=Deal.shuffled())
    PooledDeal.objects.create(rules="queen_on_king", deal=DEAL)
    first, second = (Deal.from_json(api.start("/games", mode="hard")["deal"]) for _ in range(2))
    assert first == DEAL != second
    assert solve(second, QUEEN_ON_KING).winnable
    assert PooledDeal.objects.get().rules == "standard"


def test_a_plain_shuffle_leaves_the_pool_alone(api):
    PooledDeal.objects.create(rules="queen_on_king", deal=DEAL)
    assert Deal.from_json(api.start("/games", mode="hard", shuffle="plain")["deal"]) != DEAL
    assert PooledDeal.objects.count() == 1


def test_no_deal_goes_to_two_players(transactional_db):
    deals = {Deal.shuffled() for _ in range(8)}
    for deal in deals:
        PooledDeal.objects.create(rules="queen_on_king", deal=deal)
    assert set(at_once(*[lambda: pool.fresh_deal(QUEEN_ON_KING, "winnable")] * 8)) == deals
