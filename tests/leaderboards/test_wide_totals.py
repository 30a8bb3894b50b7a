"""An all-time board whose totals are spread as after a year, so that it is read by its bands."""

import random
from collections import Counter

import pytest
from django.utils import timezone

from accounts.models import Player
from leaderboards import counts
from leaderboards.models import Entry
from tests.support.api import Api, ok


def fill(totals):
    names = [f"player{number}" for number in range(len(totals))]
    players = Player.objects.bulk_create(
        Player(username=name, name_key=name, name_shape=name) for name in names
    )
    Entry.objects.bulk_create(
        Entry(board="daily:all", player=player, sort_key=-total, achieved_at=timezone.now(), days=1)
        for player, total in zip(players, totals, strict=True)
    )
    counts.change(Counter(("daily:all", -total) for total in totals))
    return players


@pytest.mark.parametrize(("size", "highest"), [(700, 5000), (700, 620), (700, 130), (120, 5000)])
def test_ranks_are_exact_and_the_distribution_counts_everyone_once(db, size, highest):
    rng = random.Random(highest)
    totals = [rng.randint(1, highest) for _ in range(size)]
    for api in map(Api, rng.sample(fill(totals), 3)):
        top = ok(api.get("/leaderboards/daily", period="all", limit=20))
        around = ok(api.get("/leaderboards/daily", period="all", around="me"))
        for board in (top, around, ok(api.get(top["next"]))):
            for entry in (*board["results"], board["me"]):
                assert entry["rank"] == 1 + sum(total > entry["score"] for total in totals)

    bars = top["distribution"]
    assert 10 < len(bars) <= 50
    assert sum(bar["players"] for bar in bars) == top["players"] == size
    for bar in bars:
        assert bar["players"] == sum(bar["score"] <= total <= bar["up_to"] for total in totals)


def test_up_to_fifty_different_totals_are_not_grouped(stranger):
    fill(range(100, 5100, 100))
    bars = ok(stranger.get("/leaderboards/daily", period="all"))["distribution"]
    assert [(bar["score"], bar["up_to"]) for bar in bars] == [(n, n) for n in range(5000, 0, -100)]
