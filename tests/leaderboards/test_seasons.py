from datetime import date

import pytest
from django.core.management import call_command

from daily import curating
from daily.models import Hole
from leaderboards import recounting
from leaderboards.models import Recount
from tests.factories import PlayerFactory
from tests.support.api import Api, at_once, ok
from tests.support.deals import LINES
from tests.support.seasons import club_of, go_to, shoot, void_hole

MONDAY, TUESDAY, SUNDAY = 4, 5, 10


def table(api, period="week", mode="daily", **query):
    return ok(api.get(f"/leaderboards/{mode}", period=period, **query))


def total(api, period="week", mode="daily"):
    me = table(api, period, mode)["me"]
    return me and (me["score"], me["days"])


@pytest.mark.parametrize("mode", ["daily", "medal"])
def test_todays_score_is_in_every_season_at_once(api, clock, mode):
    go_to(clock, TUESDAY)
    shoot(api, 3, mode)
    for period, label in {"week": "2027-W01", "month": "2027-01", "all": "all"}.items():
        board = table(api, period, mode)
        assert (board["period"], board["scoring"], board["final"]) == (label, "points", False)
        assert board["results"] == [board["me"]] == table(api, label, mode)["results"]
        assert board["me"].items() >= {"score": 12, "days": 1, "game": None, "round": None}.items()
        assert board["distribution"] == [{"score": 12, "up_to": 12, "players": 1}]


def test_a_week_counts_five_days_a_month_twenty_and_all_time_every_day(api, clock):
    for day in range(MONDAY, MONDAY + 22):
        go_to(clock, day)
        shoot(api, {MONDAY: 28, TUESDAY: 13}.get(day, 0))  # Worth 1 and 2 points; a clear is 15.
    assert total(api, "2027-W01") == (75, 7)
    assert total(api, "month") == (300, 22)
    assert total(api, "all") == (303, 22)


def test_a_score_handed_in_after_midnight_belongs_to_its_holes_week(api, clock):
    go_to(clock, SUNDAY, 23, 50)
    game = api.start()
    go_to(clock, SUNDAY + 1, 0, 30)
    assert ok(api.submit(game, LINES[0]))["week"]["period"] == "2027-W01"
    assert (total(api, "2027-W01"), total(api, "week")) == ((15, 1), None)


def test_a_season_is_final_when_its_last_hole_is(api, clock):
    times = {"closes_at": "2027-01-11T00:00:00Z", "final_at": "2027-01-11T01:00:00Z"}
    span = {"first_day": "2027-01-04", "last_day": "2027-01-10", "best_days": 5}
    for moment, final in [
        ((TUESDAY,), False),
        ((SUNDAY,), False),
        ((11, 0, 59), False),
        ((11, 1), True),
    ]:
        go_to(clock, *moment)
        assert table(api, "2027-W01").items() >= {**times, **span, "final": final}.items()
    assert (table(api, "all")["final"], table(api, "all")["final_at"]) == (False, None)


def test_a_submission_tells_the_points_earned_and_the_move_in_the_week(api, rival, clock):
    go_to(clock, MONDAY)
    assert shoot(api, 10)["week"]["previous_rank"] is None
    shoot(rival, 4)
    go_to(clock, TUESDAY)
    assert shoot(api, 7)["week"] == {
        "period": "2027-W01",
        "points": 8,
        "gained": 8,
        "score": 13,
        "days": 2,
        "previous_rank": 2,
        "rank": 1,
        "players": 2,
    }


def test_a_sixth_day_gains_only_what_it_beats_the_fifth_by(api, clock):
    for day in range(MONDAY, MONDAY + 5):
        go_to(clock, day)
        shoot(api, 4)
    go_to(clock, MONDAY + 5)
    weeks = [shoot(api, strokes)["week"] for strokes in (10, 1)]
    assert [(week["points"], week["gained"], week["previous_rank"]) for week in weeks] == [
        (5, 0, 1),
        (14, 3, 1),
    ]


def test_a_clubs_week_is_a_scorecard_of_members_by_days(api, rival, clock):
    club = club_of(api, rival)
    for day, strokes in zip(range(MONDAY, SUNDAY + 1), (2, 12, 2, 2, 0, 2, 1), strict=True):
        go_to(clock, day)
        shoot(api, strokes)
    game = shoot(rival, 8)
    void_hole(clock, date(2027, 1, 8))
    mine, theirs = (entry["by_day"] for entry in table(api, club=club.pk)["results"])
    assert [(day["date"][-2:], day["points"], day["counted"]) for day in mine] == [
        ("04", 13, True),
        ("05", 3, False),
        ("06", 13, True),
        ("07", 13, True),
        ("09", 13, True),
        ("10", 14, True),
    ]
    assert theirs == [
        {"date": "2027-01-10", "score": 8, "points": 7, "counted": True, "game": game["id"]}
    ]
    assert "by_day" not in table(api)["me"]


def test_a_score_on_a_voided_hole_earns_nothing_until_it_is_restored(api, clock):
    go_to(clock, TUESDAY)
    void_hole(clock, date(2027, 1, 5))
    assert (shoot(api, 0)["week"], total(api), total(api, "all")) == (None, None, None)
    void_hole(clock, date(2027, 1, 5), voided=False)
    assert total(api) == total(api, "all") == (15, 1)


@pytest.fixture
def crowd(transactional_db, clock, monkeypatch):
    """Five players with 5 points on Monday and 12 on Tuesday, recounted two at a time."""
    monkeypatch.setattr(recounting, "BATCH", 2)
    monkeypatch.setattr(recounting, "SQLITE_PAUSE_SECONDS", 0)
    players = [Api(PlayerFactory()) for _ in range(5)]
    for day, strokes in ((MONDAY, 10), (TUESDAY, 3)):
        go_to(clock, day)
        for api in players:
            shoot(api, strokes)
    return players


def totals(players):
    return [entry["score"] for entry in table(players[0], "all")["results"]]


def test_voiding_a_hole_does_one_batch_at_once_and_leaves_the_rest_to_the_schedule(crowd, clock):
    curating.set_voided(Hole.objects.get(mode="daily", date="2027-01-05"), True)
    assert totals(crowd) == [17, 17, 17, 5, 5]
    call_command("audit")  # It knows that the recount is under way.
    clock.shift(recounting.SETTLING)
    recounting.recount_seasons()
    assert (totals(crowd), Recount.objects.count()) == ([5] * 5, 0)
    call_command("audit")


def test_a_recount_survives_a_crash_and_a_change_of_mind(crowd, clock, monkeypatch):
    class Crash(Exception):
        pass

    def crash(*args):
        raise Crash

    with monkeypatch.context() as patch:
        patch.setitem(recounting.BATCHES_AT_ONCE, "postgresql", 1)
        patch.setattr(recounting, "_let_writers_in", crash)
        with pytest.raises(Crash):
            void_hole(clock, date(2027, 1, 5))
        with pytest.raises(Crash):
            recounting.recount_seasons()
    assert totals(crowd) == [17, 5, 5, 5, 5]
    void_hole(clock, date(2027, 1, 5), voided=False)
    assert totals(crowd) == [17] * 5


def test_players_improve_while_another_day_is_recounted(crowd, clock):
    def improve(api):
        for strokes in (2, 1, 0):
            shoot(api, strokes)

    improving = [lambda api=api: improve(api) for api in crowd]
    at_once(lambda: void_hole(clock, date(2027, 1, 4)), *improving)
    assert totals(crowd) == [15] * 5
    call_command("audit")
