from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from daily.models import Hole
from golf.engine import STANDARD, Deal, replay, write_board
from tests.factories import HoleFactory
from tests.support.api import ok, problem
from tests.support.deals import BOARD_TEXT, CLEAR, DEAL

MINUTE = timedelta(minutes=1)


def test_todays_hole_shows_neither_stock_nor_solution(stranger, hole):
    assert ok(stranger.get("/daily/today")) == {
        "date": "2027-01-05",
        "number": hole.number,
        "mode": "daily",
        "rules": "standard",
        "par": 5,
        "title": None,
        "difficulty": "medium",
        "best_score": 0,
        "closes_at": "2027-01-06T00:00:00Z",
        "final_at": "2027-01-06T01:00:00Z",
        "voided": False,
        "deal": {"columns": list(map(list, DEAL.columns)), "waste": "2S", "stock": [None] * 16},
        "solution": None,
    }


@pytest.mark.parametrize("mode", ["daily", "medal"])
def test_the_stock_and_solution_show_from_final_at(stranger, clock, mode):
    hole = HoleFactory(mode=mode)
    clock.move_to(hole.final_at - MINUTE)
    for shown in (
        ok(stranger.get(f"/{mode}/2027-01-05")),
        *ok(stranger.get(f"/{mode}"))["results"],
    ):
        assert (shown["solution"], shown["deal"]["stock"]) == (None, [None] * 16)
        assert shown["best_score"] == 0
    clock.move_to(hole.final_at)
    shown = ok(stranger.get(f"/{mode}/2027-01-05"))
    assert (shown["solution"], shown["best_score"]) == (CLEAR, 0)
    assert Deal.from_json(shown["deal"]) == DEAL


def test_a_future_hole_is_answered_like_one_that_was_never_dealt(api, hole):
    paths = ["/daily/2027-01-06", "/daily", "/leaderboards/daily?period=2027-01-06"]

    def answers():
        return [(r.status_code, r.content) for r in (*map(api.get, paths), api.post(start))]

    start = "/daily/2027-01-06/games"
    undealt = answers()
    HoleFactory(date=date(2027, 1, 6))
    assert answers() == undealt
    assert [status for status, _ in undealt] == [404, 200, 404, 404]


def test_the_archive_pages_through_closed_days_newest_first(stranger, hole):
    for day in (2, 4, 3):
        HoleFactory(date=date(2027, 1, day))
    first = ok(stranger.get("/daily", limit=2))
    last = ok(stranger.get(first["next"]))
    assert [day["date"][-1] for day in first["results"] + last["results"]] == ["4", "3", "2"]
    assert last["next"] is None


def test_a_matching_etag_gives_304(stranger, hole):
    etag = stranger.get("/daily/today")["ETag"]
    for known, status in ((etag, 304), (f'"other", W/{etag}', 304), ('"other"', 200)):
        response = stranger.request("get", "/daily/today", HTTP_IF_NONE_MATCH=known)
        assert (response.status_code, response["ETag"]) == (status, etag)


@pytest.mark.parametrize("path", ["/daily/today", "/leaderboards/daily"])
def test_no_cache_outlives_the_day(stranger, hole, clock, path):
    clock.move_to(hole.closes_at - timedelta(seconds=0.4), tick=False)
    assert stranger.get(path)["Cache-Control"] == "public, max-age=0"
    clock.move_to(hole.closes_at)
    assert ok(stranger.get(path))["closes_at"] == "2027-01-07T00:00:00Z"


def test_no_cache_outlives_final_at(stranger, hole, clock):
    clock.move_to(hole.final_at - timedelta(seconds=10), tick=False)
    assert stranger.get("/daily/2027-01-05")["Cache-Control"] == "public, max-age=10"


def test_a_game_begun_at_2359_and_finished_at_0001_belongs_to_the_first_day(api, hole, clock):
    clock.move_to(hole.closes_at - MINUTE)
    game = api.start()
    clock.move_to(hole.closes_at + MINUTE)
    assert ok(api.post("/daily/2027-01-05/games"), 200)["id"] == game["id"]
    assert ok(api.post("/daily/today/games"), 201)["date"] == "2027-01-06"
    assert ok(api.submit(game, CLEAR), 201)["date"] == "2027-01-05"
    assert ok(api.get("/leaderboards/daily", period="yesterday"))["players"] == 1
    assert ok(api.get("/leaderboards/daily"))["players"] == 0
    assert problem(api.post("/daily/2027-01-05/games")) == (409, "closed")


def test_a_game_expires_at_final_at_but_a_retry_still_gets_its_result(api, hole, clock):
    scored, late = api.play(CLEAR), api.start()
    clock.move_to(hole.final_at)
    assert problem(api.submit(late, CLEAR)) == (409, "closed")
    assert problem(api.save(late, "5")) == (409, "closed")
    assert problem(api.post("/daily/2027-01-05/games")) == (409, "closed")
    assert ok(api.get(f"/games/{late['id']}")) == late | {"status": "expired"}
    assert ok(api.submit(scored, CLEAR), 200) == scored


@pytest.mark.parametrize("path", ["/daily/today", "/daily/2027-03-01", "/medal/today"])
def test_the_first_request_after_weeks_switched_off_gets_a_hole(stranger, hole, clock, path):
    clock.move_to(datetime(2027, 3, 1, 8, tzinfo=UTC))
    shown = ok(stranger.get(path))
    dealt = Hole.objects.get(date="2027-03-01", mode=shown["mode"])
    assert replay(dealt.deal, STANDARD, dealt.solution).cleared


@pytest.mark.parametrize("mode", ["daily", "medal"])
def test_a_shared_hole_cannot_be_practised_before_it_is_final(api, clock, mode):
    hole = HoleFactory(mode=mode)
    disguises = [
        BOARD_TEXT,
        ok(api.get(f"/{mode}/today"))["deal"],
        write_board(replace(DEAL, stock=DEAL.stock[::-1])),
        write_board(replace(DEAL, columns=DEAL.columns[::-1])),
        BOARD_TEXT.translate(str.maketrans("CH", "HC")),
    ]
    for deal in disguises:
        assert problem(api.post("/games", mode="practice", deal=deal)) == (409, "sealed")
    clock.move_to(hole.final_at)
    past = ok(api.get(f"/{mode}/2027-01-05"))
    assert api.play(past["solution"], "/games", mode="practice", deal=past["deal"])["date"] is None
