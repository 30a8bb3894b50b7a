from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import pytest

from daily import schedule, tasks
from daily.models import Hole
from golf.engine import STANDARD, Solution, difficulty, replay
from golf.modes import DAILY
from tests.factories import HoleFactory
from tests.support.api import Api, at_once, ok
from tests.support.deals import CLEAR, DEAL, line_for

pytestmark = pytest.mark.usefixtures("db", "clock")


@pytest.fixture
def _no_solving(monkeypatch):
    """For tests about times, which deal dozens of holes."""
    monkeypatch.setattr(schedule, "fresh_deal", lambda *_: (DEAL, Solution(0, CLEAR), "easy"))


def daily_holes():
    return list(Hole.objects.filter(mode="daily").order_by("date"))


@pytest.mark.exhaustive
def test_the_task_keeps_14_days_of_proved_holes_ahead(clock):
    tasks.deal_ahead()
    first = list(Hole.objects.order_by("pk").values())
    assert schedule.days_dealt_ahead() == 14
    assert len({hole["deal"] for hole in first}) == len(first) == 30
    for hole in Hole.objects.all():
        position = replay(hole.deal, STANDARD, hole.solution)
        assert (position.cleared, position.strokes) == (True, hole.best_score)

    clock.shift(timedelta(days=2))
    assert schedule.days_dealt_ahead() == 12
    tasks.deal_ahead()
    assert list(Hole.objects.order_by("pk").values())[:30] == first
    assert [hole.number for hole in daily_holes()] == list(range(1, 18))


@pytest.mark.usefixtures("_no_solving")
def test_a_gap_is_reported_and_filled():
    schedule.deal_ahead()
    Hole.objects.filter(mode="medal", date="2027-01-09").delete()
    assert schedule.days_dealt_ahead() == 3
    schedule.deal_ahead()
    assert Hole.objects.get(mode="medal", date="2027-01-09").number == 5


@pytest.mark.django_db(transaction=True)
def test_requests_that_all_find_today_missing_get_one_hole():
    answers = at_once(*[lambda: Api().get("/daily/today").content] * 6)
    assert len(set(answers)) == Hole.objects.count() == 1


@pytest.mark.parametrize(
    ("zone", "day", "opens", "closes"),
    [
        ("America/New_York", "2027-03-14", "2027-03-14T05:00Z", "2027-03-15T04:00Z"),
        ("America/New_York", "2027-11-07", "2027-11-07T04:00Z", "2027-11-08T05:00Z"),
        # Havana's clocks skip midnight in March, and pass it twice in November.
        ("America/Havana", "2027-03-14", "2027-03-14T05:00Z", "2027-03-15T04:00Z"),
        ("America/Havana", "2027-11-07", "2027-11-07T04:00Z", "2027-11-08T05:00Z"),
    ],
)
def test_the_day_turns_at_the_right_instant_on_a_daylight_saving_date(
    settings, clock, zone, day, opens, closes
):
    settings.GOLF_TIME_ZONE = zone
    opens, closes, second = *map(datetime.fromisoformat, (opens, closes)), timedelta(seconds=1)
    for moment, inside in [(opens - second, 0), (opens, 1), (closes - second, 1), (closes, 0)]:
        clock.move_to(moment, tick=False)
        assert (ok(Api().get("/daily/today"))["date"] == day) == inside


@pytest.mark.usefixtures("_no_solving")
@pytest.mark.parametrize("dealt_ahead", [True, False])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("UTC", "America/Los_Angeles"),
        ("UTC", "Asia/Tokyo"),
        ("Etc/GMT+12", "Pacific/Kiritimati"),
        ("Pacific/Kiritimati", "Etc/GMT+12"),
    ],
)
def test_days_abut_when_the_time_zone_changes(settings, clock, before, after, dealt_ahead):
    settings.GOLF_TIME_ZONE = before
    if dealt_ahead:
        schedule.deal_ahead()
    opened = schedule.todays_hole(DAILY)

    settings.GOLF_TIME_ZONE = after
    if dealt_ahead:
        schedule.deal_ahead()
    for _ in range(30):
        clock.shift(timedelta(hours=4))
        assert schedule.todays_hole(DAILY).is_open

    holes = daily_holes()
    assert (holes[0].opens_at, holes[0].closes_at) == (opened.opens_at, opened.closes_at)
    for earlier, later in pairwise(holes):
        assert (later.opens_at, later.number) == (earlier.closes_at, earlier.number + 1)
    assert holes[3].closes_at == schedule.calendar.start_of(holes[3].date + timedelta(days=1))


def test_moving_the_time_zone_west_does_not_reopen_yesterday(settings, hole, api, clock):
    clock.move_to("2027-01-06T02:00:00Z")
    HoleFactory(date=date(2027, 1, 6))
    settings.GOLF_TIME_ZONE = "America/Los_Angeles"  # There it is still the 5th.
    game = api.start("/games", mode="easy", shuffle="plain")
    ok(api.submit(game, line_for(game)), 201)
    for mode, players in (("daily", 0), ("easy", 1)):
        today, before = (
            ok(api.get(f"/leaderboards/{mode}", period=day)) for day in ("today", "2027-01-05")
        )
        assert (today["period"], today["players"]) == ("2027-01-06", players)
        assert (before["final"], before["players"]) == (True, 0)


def test_a_hole_after_a_long_pause_opens_at_its_own_midnight(hole, clock):
    clock.move_to(datetime(2027, 2, 4, 9, tzinfo=UTC))
    today = schedule.todays_hole(DAILY)
    assert (today.date, today.opens_at) == (date(2027, 2, 4), datetime(2027, 2, 4, tzinfo=UTC))
    assert today.number == hole.number + 30


def test_the_week_goes_from_easy_to_hard(monkeypatch):
    monkeypatch.setattr(schedule, "SHARED_MODES", ["daily"])
    schedule.deal_ahead()
    week = daily_holes()[6:13]
    assert week[0].date.strftime("%A") == "Monday"
    expected = ["easy", "easy", "medium", "medium", "medium", "hard", "hard"]
    assert [difficulty(hole.deal, STANDARD).label for hole in week] == expected
    today = ok(Api().get("/daily/today"))
    assert (today["difficulty"], today["title"]) == ("easy", None)
