"""Each Medal game's own order of the stock: the pool, and what is done without one."""

import gzip
import random
from dataclasses import replace
from io import BytesIO, StringIO

import pytest
from django.core.cache import caches
from django.core.management import CommandError, call_command

from daily import curating, orders, schedule
from daily.models import Hole, PooledOrder
from golf.calendar import DAY
from golf.engine import STANDARD, Deal, dealing, solve
from golf.engine.orders import reshuffled
from golf.models import Game
from ops.backup import write_backup
from tests.factories import GameFactory, HoleFactory, PlayerFactory
from tests.support.api import Api, at_once, ok, problem
from tests.support.coaching import play_medal
from tests.support.deals import DEAL, played_out

START = "/medal/today/games"
OTHER_LAYOUT = replace(DEAL, columns=tuple(column[::-1] for column in DEAL.columns))


@pytest.fixture
def medal(db, clock, monkeypatch):
    for elsewhere in ("offload", "in_background"):
        monkeypatch.setattr(orders, elsewhere, lambda function, *args: function(*args))
    return HoleFactory(mode="medal", known_orders=0)


def pool(hole, deals):
    PooledOrder.objects.bulk_create(PooledOrder(example=hole.deal.code, deal=d) for d in deals)
    return deals


def fill_pools():
    while orders.prove_some():
        pass


@pytest.mark.parametrize("proved_ahead", [True, False])
def test_each_game_has_the_holes_table_and_best_score_and_its_own_stock(
    medal, settings, proved_ahead
):
    settings.GOLF_POOL_SIZE = 5
    if proved_ahead:
        fill_pools()
    for _ in range(5):
        ok(Api(PlayerFactory()).post(START), 201)
    deals = [game.deal for game in Game.objects.all()]
    assert len({DEAL, *deals}) == 6
    assert {replace(deal, stock=DEAL.stock) for deal in deals} == {DEAL}
    assert {solve(deal, STANDARD).best_score for deal in deals} == {medal.best_score}
    assert not PooledOrder.objects.filter(deal__in=deals).exists()


def test_the_pools_follow_attendance_and_cover_only_today_and_tomorrow(medal, settings):
    settings.GOLF_POOL_SIZE = 3
    for ahead, columns in ((1, DEAL.columns[::-1]), (2, DEAL.columns[1:] + DEAL.columns[:1])):
        deal = replace(DEAL, columns=columns)
        HoleFactory(mode="medal", date=medal.date + ahead * DAY, deal=deal, known_orders=0)
    fill_pools()
    assert (orders.pool_sizes(), PooledOrder.objects.count()) == ([3, 3], 6)

    yesterday = HoleFactory(mode="medal", date=medal.date - DAY, known_orders=0)
    for hole, players in ((yesterday, 8), (medal, 4)):
        GameFactory.create_batch(players, mode="medal", hole=hole, date=hole.date)
    caches["local"].clear()
    fill_pools()
    assert orders.pool_sizes() == [6, 10]


def test_a_start_that_finds_no_order_spends_no_attempt(medal, api, monkeypatch):
    monkeypatch.setattr(orders, "proved_orders", lambda *_: [])
    refused = api.post(START)
    assert (problem(refused), Game.objects.count()) == ((503, "unavailable"), 0)
    assert refused["Retry-After"]
    pool(medal, [DEAL])
    ok(api.post(START), 201)


def test_a_start_that_fails_leaves_its_order_in_the_pool(medal, api, monkeypatch):
    pool(medal, [DEAL])
    monkeypatch.setattr("daily.holes.insert_unless_there", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        api.post(START)
    assert orders.pool_sizes() == [1]


@pytest.mark.django_db(transaction=True)
def test_starts_at_once_take_one_order_for_each_player(medal):
    pooled = pool(medal, reshuffled(DEAL, 12, random.Random(1)))
    players = [Api(PlayerFactory()) for _ in range(4)]
    answers = at_once(*(lambda api=api: api.post(START) for api in players * 2))
    assert sorted(answer.status_code for answer in answers) == [200] * 4 + [201] * 4
    given = [row.deal.code for row in (*Game.objects.all(), *PooledOrder.objects.all())]
    assert sorted(given) == sorted(deal.code for deal in pooled)


@pytest.mark.django_db(transaction=True)
def test_a_backup_holds_no_order_that_a_restore_could_give_again(medal):
    [order] = pool(medal, reshuffled(DEAL, 1))
    write_backup(backup := BytesIO())
    text = gzip.decompress(backup.getvalue()).decode()
    assert (DEAL.code in text, order.code in text) == (True, False)


def test_a_copy_made_another_way_discards_its_orders_when_it_is_marked(medal):
    pool(medal, [DEAL])
    call_command("go_live", undo=True, stdout=StringIO())
    assert orders.pool_sizes() == [0]


def test_a_replaced_medals_orders_reach_nobody(medal, api, clock):
    coming = HoleFactory(mode="medal", date=medal.date + DAY, deal=OTHER_LAYOUT)
    curating.replace(coming, proved := dealing.with_own_orders(STANDARD, "medium"))
    clock.move_to(coming.opens_at)
    assert api.start(START)["deal"]["columns"] == list(map(list, proved.deal.columns))
    orders.discard_stale()
    assert set(PooledOrder.objects.values_list("example", flat=True)) <= {proved.deal.code}


def test_an_earlier_releases_medals_keep_their_columns(medal, settings):
    settings.GOLF_DAYS_AHEAD = 0
    HoleFactory()
    coming = HoleFactory(mode="medal", date=medal.date + DAY, best_score=-7)
    Hole.objects.update(difficulty="")
    opened = Hole.objects.filter(date=medal.date).values()
    before = list(opened)
    schedule.deal_ahead()
    assert list(opened.all()) == before
    coming.refresh_from_db()
    assert replace(coming.deal, stock=DEAL.stock) == DEAL
    assert solve(coming.deal, STANDARD).best_score == coming.best_score > -7
    assert coming.difficulty
    assert ok(Api().get("/medal/today"))["difficulty"] in ("easy", "medium", "hard")


@pytest.mark.parametrize(
    ("order", "fault"),
    [
        (Deal(DEAL.columns, DEAL.waste, DEAL.stock[::-1]), "has the order of an earlier game"),
        (OTHER_LAYOUT, "has other columns"),
    ],
)
def test_the_audit_finds_a_score_made_on_the_wrong_cards(medal, api, rival, order, fault):
    pool(medal, [order, order])
    play_medal(api, played_out(order))
    later = play_medal(rival, played_out(order))
    with pytest.raises(CommandError):
        call_command("audit", stdout=(printed := StringIO()))
    assert f"Game {later['id']} of the Medal of {medal.date} {fault}." in printed.getvalue()
    call_command("audit", rebuild=True, stdout=StringIO())
    assert ok(rival.get("/leaderboards/medal"))["me"] is None
    call_command("audit", stdout=StringIO())


def test_the_audit_voids_no_score_because_the_holes_own_deal_is_corrupt(medal, api):
    [order] = pool(medal, [Deal(DEAL.columns, DEAL.waste, DEAL.stock[::-1])])
    game = play_medal(api, played_out(order))
    Hole.objects.update(deal="corrupt")
    call_command("audit", rebuild=True, stdout=StringIO())
    assert not Game.objects.get(pk=game["id"]).voided
