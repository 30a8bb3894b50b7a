from datetime import UTC, datetime, timedelta

import pytest

from golf.models import Game
from leaderboards import moderation
from tests.factories import GameFactory, PlayerFactory
from tests.support.api import Api, ok, problem
from tests.support.deals import CLEAR, LINES, WORST, line_for

pytestmark = pytest.mark.usefixtures("hole")
MIDDLING = sorted(LINES)[2]


def names(board):
    return [(entry["rank"], entry["player"]["username"]) for entry in board["results"]]


def play_easy(api, line):
    return ok(api.submit({"id": GameFactory(player=api.player, mode="easy").pk}, line))


def test_equal_scores_share_a_rank_and_are_listed_earliest_first(stranger):
    for name, score in [("dee", WORST), ("cat", MIDDLING), ("bob", MIDDLING), ("ada", 0)]:
        Api(PlayerFactory(username=name)).play(LINES[score])
    board = ok(stranger.get("/leaderboards/daily"))
    assert names(board) == [(1, "ada"), (2, "cat"), (2, "bob"), (4, "dee")]
    assert (board["period"], board["players"], board["final"]) == ("2027-01-05", 4, False)
    assert [tuple(bar.values()) for bar in board["distribution"]] == [
        (0, 1),
        (MIDDLING, 2),
        (WORST, 1),
    ]


def test_repeating_your_best_score_does_not_move_you_down(api, rival):
    first = api.play(CLEAR)
    rival.play(CLEAR)
    api.play(CLEAR)
    assert api.play(LINES[WORST])["standing"] == {"rank": 1, "players": 2, "score": 0}
    top = ok(api.get("/leaderboards/daily"))["results"][0]
    assert (top["game"], top["achieved_at"]) == (first["id"], first["finished_at"])


def test_with_a_token_the_board_is_fresh_and_without_one_two_seconds_old(api, stranger, clock):
    assert ok(stranger.get("/leaderboards/daily"))["players"] == 0
    api.play(CLEAR)
    mine = api.get("/leaderboards/daily")
    assert (mine.json()["me"]["rank"], mine["Cache-Control"]) == (1, "no-store")
    clock.shift(1)
    public = stranger.get("/leaderboards/daily")
    assert (public.json()["players"], public.json()["me"]) == (1, None)
    assert public["Cache-Control"] == "public, max-age=1"
    assert "Authorization" in public["Vary"]


def test_paging_through_today_stays_on_that_day_after_midnight(api, rival, hole, clock):
    api.play(CLEAR), rival.play(CLEAR)
    next_page = ok(api.get("/leaderboards/daily", limit=1))["next"]
    clock.move_to(hole.final_at)
    board = ok(api.get(next_page))
    assert (names(board), board["final"]) == ([(1, rival.player.username)], True)


def test_own_deals_count_on_the_day_week_and_month_in_which_they_finish(api, clock, settings):
    settings.GOLF_TIME_ZONE = "Asia/Tokyo"
    sunday_evening = datetime(2027, 1, 10, 14, 59, tzinfo=UTC)
    clock.move_to(sunday_evening)
    play_easy(api, CLEAR)
    game = api.start("/games", mode="easy", shuffle="plain")
    clock.shift(timedelta(minutes=2))
    monday = ok(api.submit(game, line_for(game)))
    points = monday["result"]["points"]
    assert monday["standing"]["score"] == max(points, 595)

    expected = {
        "today": ("2027-01-11", points),
        "yesterday": ("2027-01-10", 595),
        "week": ("2027-W02", points),
        "2027-W01": ("2027-W01", 595),
        "month": ("2027-01", max(points, 595)),
        "": ("all", max(points, 595)),
    }
    for period, (label, score) in expected.items():
        board = ok(api.get("/leaderboards/easy", period=period))
        assert (board["period"], board["me"]["score"]) == (label, score)
    assert ok(api.get("/leaderboards/easy", period="week"))["closes_at"] == "2027-01-17T15:00:00Z"


@pytest.mark.parametrize(
    ("path", "refusal"),
    [
        ("practice", (404, "not_found")),
        ("daily?period=2027-W60", (400, "invalid")),
        ("medal?period=2027-13", (400, "invalid")),
        ("easy?period=2027-1", (400, "invalid")),
        ("daily?period=2027-W02", (404, "not_found")),
        ("daily?period=9999-W52", (404, "not_found")),
        ("daily?period=2027-02", (404, "not_found")),
        ("easy?period=9999-12", (404, "not_found")),
        ("easy?period=2027-W02", (404, "not_found")),
        ("daily?around=me", (401, "unauthenticated")),
        ("daily?club=x", (401, "unauthenticated")),
        ("daily?around=you", (400, "invalid")),
        ("daily?limit=0", (400, "invalid")),
    ],
)
def test_a_board_that_cannot_be_given_says_why(stranger, path, refusal):
    assert problem(stranger.get(f"/leaderboards/{path}")) == refusal


def test_a_past_day_with_no_hole_has_an_empty_board(stranger):
    board = ok(stranger.get("/leaderboards/daily", period="yesterday"))
    assert (board["results"], board["final"]) == ([], True)


def test_a_voided_score_gives_way_to_the_next_best(api):
    api.play(LINES[MIDDLING])
    best = Game.objects.get(pk=api.play(CLEAR)["id"])
    for voided, score in ((True, MIDDLING), (False, 0)):
        moderation.set_voided(best, voided)
        assert ok(api.get("/leaderboards/daily"))["me"]["score"] == score


def test_a_withdrawn_board_is_empty_and_comes_back_whole(api, rival, hole):
    api.play(CLEAR)
    moderation.set_withdrawn(hole.board, True)
    assert rival.play(CLEAR)["standing"] is None
    assert ok(api.get("/leaderboards/daily"))["results"] == []
    moderation.set_withdrawn(hole.board, False)
    assert ok(api.get("/leaderboards/daily"))["players"] == 2
