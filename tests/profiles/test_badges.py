from datetime import date, timedelta

import pytest
from django.utils import timezone

from tests.factories import GameFactory, HoleFactory
from tests.support.api import ok


def play(api, first, days, mode="daily"):
    for ahead in days:
        day = first + timedelta(days=ahead)
        GameFactory(player=api.player, mode=mode, date=day, finished_at=timezone.now(), score=9)


def badges(api):
    own = ok(api.get("/me/stats"))["badges"]
    assert ok(api.get(f"/players/{api.player.pk}"))["badges"] == own
    return [(badge["month"], badge["level"], badge["earned_on"]) for badge in own]


@pytest.mark.parametrize(
    ("days", "level", "earned_on"),
    [(9, "", 0), (10, "bronze", 10), (19, "bronze", 10), (27, "silver", 20), (28, "gold", 28)],
)
def test_a_month_earns_its_highest_badge(api, clock, days, level, earned_on):
    play(api, date(2026, 2, 1), range(days))
    assert badges(api) == ([("2026-02", level, f"2026-02-{earned_on}")] if level else [])


def test_either_hole_counts_and_a_day_counts_once(api, clock):
    play(api, date(2026, 11, 21), range(19))
    play(api, date(2026, 12, 1), [*range(5), 20], "medal")
    play(api, date(2027, 1, 1), range(3))
    assert badges(api) == [("2026-12", "bronze", "2026-12-21"), ("2026-11", "bronze", "2026-11-30")]
    assert ok(api.get("/me/stats"))["days_this_month"] == 3


def test_a_voided_day_does_not_cost_gold(api, clock):
    play(api, date(2026, 2, 1), range(1, 28))
    HoleFactory(date=date(2026, 2, 1), voided=True)
    assert badges(api) == [("2026-02", "gold", "2026-02-28")]
