import pytest

from golf.modes import ROUND_MODES
from tests.support.api import Api, at_once, ok, problem
from tests.support.deals import line_for


def start_round(api, mode="round_standard"):
    return f"/rounds/{api.start('/rounds', mode=mode, shuffle='plain')['id']}"


def play_hole(api, round_):
    game = api.start(f"{round_}/games")
    return ok(api.submit(game, line_for(game)), 201)


@pytest.mark.parametrize("mode", ROUND_MODES)
def test_a_round_is_ranked_when_its_ninth_hole_is_in(api, stranger, mode):
    round_ = start_round(api, mode)
    holes = [play_hole(api, round_) for _ in range(8)]
    assert [hole["standing"] for hole in holes] == [None] * 8
    assert ok(api.get(f"/leaderboards/{mode}"))["players"] == 0
    assert problem(stranger.get(round_)) == (404, "not_found")

    holes.append(last := play_hole(api, round_))
    total = sum(hole["result"]["strokes"] for hole in holes)
    assert last["standing"] == {"rank": 1, "players": 1, "score": total}
    assert ok(api.submit(last, last["moves"]), 200) == last
    assert {hole["rules"] for hole in holes} == {mode.removeprefix("round_")}

    card = ok(stranger.get(round_))
    assert (card["status"], card["par"]) == ("finished", 45)
    assert (card["total"], card["to_par"]) == (total, total - 45)
    assert [hole["hole"] for hole in card["holes"]] == list(range(1, 10))
    for period in ("today", "week", "all"):
        [entry] = ok(api.get(f"/leaderboards/{mode}", period=period))["results"]
        assert (entry["score"], entry["round"], entry["game"]) == (total, card["id"], None)
    assert problem(api.post(f"{round_}/games")) == (409, "already_finished")
    assert ok(api.get("/me/stats"))["modes"][mode]["played"] == 1


def test_a_round_resumes_on_another_device_and_totals_its_finished_holes(api):
    round_ = start_round(api)
    strokes = play_hole(api, round_)["result"]["strokes"]
    saved = ok(api.save(ok(api.post(f"{round_}/games"), 201), "D"))

    laptop = Api(api.player)
    assert ok(laptop.post(f"{round_}/games"), 200) == saved
    card = ok(laptop.get(round_))
    assert (len(card["holes"]), card["total"], card["to_par"]) == (1, strokes, strokes - 5)
    assert card["current"] == saved


def test_parallel_requests_start_one_hole(transactional_db, api):
    round_ = start_round(api)
    answers = at_once(*[lambda: api.post(f"{round_}/games")] * 6)
    assert sorted(answer.status_code for answer in answers) == [200] * 5 + [201]
    assert len({answer.json()["id"] for answer in answers}) == 1
