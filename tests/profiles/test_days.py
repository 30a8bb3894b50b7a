"""A player's days, statistics by days, and public page."""

from datetime import date

import pytest

from golf.models import Game
from leaderboards import moderation
from profiles import banning
from tests.support.api import ok, problem
from tests.support.seasons import club_of, go_to, shoot, void_hole


def days(api, **query):
    return ok(api.get("/me/days", **query))["results"]


def test_a_day_has_the_best_score_its_rank_and_the_fields_mean(api, rival, clock):
    go_to(clock, 4)
    shoot(api, 12), shoot(rival, 1)
    best = shoot(api, 4)
    go_to(clock, 6)
    shoot(api, 0, "medal")
    today, monday = days(api)
    assert (today["date"], today["daily"], today["medal"]["final"]) == ("2027-01-06", None, False)
    assert monday == {
        "date": "2027-01-04",
        "medal": None,
        "daily": {
            "score": 4,
            "points": 11,
            "rank": 2,
            "players": 2,
            "game": best["id"],
            "field_mean": 2.5,
            "final": True,
            "voided": False,
        },
    }


def test_voided_scores_are_left_out_and_voided_holes_earn_nothing(api, clock):
    go_to(clock, 4)
    moderation.set_voided(Game.objects.get(pk=shoot(api, 0)["id"]), True)
    go_to(clock, 5)
    shoot(api, 3)
    void_hole(clock, date(2027, 1, 5))
    [day] = days(api)
    assert day["daily"].items() >= {"score": 3, "points": 0, "rank": None, "voided": True}.items()


def test_days_are_bounded_and_paged_across_a_new_year(api, clock):
    for day, mode in ((-1, "daily"), (0, "medal"), (1, "medal"), (2, "daily"), (4, "daily")):
        go_to(clock, day)
        shoot(api, 7, mode)
    bounds = {"from": "2026-12-31", "to": "2027-01-03"}
    first = ok(api.get("/me/days", limit=2, **bounds))
    second = ok(api.get(first["next"]))
    listed = [day["date"] for day in first["results"] + second["results"]]
    assert (listed, second["next"]) == (["2027-01-02", "2027-01-01", "2026-12-31"], None)
    assert len(days(api)) == 5


@pytest.mark.parametrize("query", [{"from": "2027-02-30"}, {"to": "yesterday"}])
def test_a_bound_must_be_a_real_date(api, query):
    assert problem(api.get("/me/days", **query)) == (400, "invalid")


def test_statistics_tell_days_from_attempts_and_keep_a_streak_for_each_shared_mode(api, clock):
    go_to(clock, 4)
    shoot(api, 9), shoot(api, 0), shoot(api, 0), shoot(api, 7, "medal")
    go_to(clock, 5)
    shoot(api, 3, "medal")
    go_to(clock, 6)
    shoot(api, 4)
    modes = ok(api.get("/me/stats"))["modes"]
    assert (modes["daily"]["played"], modes["daily"]["total"]) == (4, 13)
    streak = {"current": 1, "best": 1}
    assert modes["daily"]["days"] == {"played": 2, "cleared": 1, "total": 4, "streak": streak}
    assert modes["medal"]["days"]["streak"] == {"current": 2, "best": 2}
    assert modes["easy"]["days"] is None


def test_a_public_page_has_the_record_and_the_seasons_won(api, rival, stranger, clock):
    go_to(clock, 10)
    club = club_of(api, rival)
    shoot(api, 3, "medal"), shoot(rival, 4, "medal"), shoot(api, 9), shoot(rival, 0)
    go_to(clock, 11)
    game = shoot(api, 0, "medal")  # It leads this week and the month, which are not final.
    response = stranger.get(f"/players/{api.player.pk}")
    page = ok(response)
    record = {"streak", "modes", "honours", "rating", "badges", "days_this_month"}
    assert page.keys() == {"player", "joined_at", *record}
    own = ok(api.get("/me/stats"))
    assert (page["modes"], page["streak"]) == (own["modes"], own["streak"])
    assert [
        (won["mode"], won["period"], won["score"], won["players"]) for won in page["honours"]
    ] == [("medal", "2027-W01", 12, 2)]
    for secret in (str(club.pk), game["id"], game["moves"]):
        assert secret not in response.text


def test_a_banned_or_deleted_player_has_no_page(api, rival, stranger):
    banning.set_banned(api.player, True)
    rival.delete("/me")
    for gone in (api, rival):
        assert problem(stranger.get(f"/players/{gone.player.pk}")) == (404, "not_found")
