from datetime import timedelta
from unittest.mock import patch

import pytest

from golf.calendar import DAY
from golf.engine.puzzle_search import Level, level_of
from tests.factories import PlayerFactory
from tests.support.api import Api, at_once, ok, problem
from tests.support.puzzles import RIGHT, WRONG, stock_puzzle
from training import stock
from training.models import Drill, Puzzle


def show(api, **query):
    return ok(api.get("/puzzles/next", **query), 200)


def answer(api, puzzle, moves):
    return ok(api.post(f"/puzzles/{puzzle['id']}/answers", moves=moves), 201)


def test_a_puzzle_is_shown_and_marked(api):
    stored = stock_puzzle()
    puzzle = show(api)
    assert puzzle == {
        "id": str(stored.pk),
        "rules": "standard",
        "columns": [["8S"], ["6H"], ["3D"], ["QC"], [], [], []],
        "waste": "7C",
        "unseen": ["2", "9", "J"],
        "own": False,
    }
    # The stock takes the 8, the 3 and the Queen, so the 6 is left over.
    assert answer(api, puzzle, "1") == {
        "correct": False,
        "cost": 1,
        "best_moves": "2",
        "reason": (
            "Count the stock: the 9 is still to come. The best choice leaves it a run of 1."
        ),
        "reason_code": "rank_to_come",
        "reason_values": {"rank": "9", "length": 1},
        "theme": "counting",
        "counted": True,
    }


def test_only_the_first_answer_of_a_showing_counts(api):
    stock_puzzle()
    puzzle = show(api)
    answer(api, puzzle, WRONG)
    again = answer(api, puzzle, " 2, ")
    assert (again["correct"], again["cost"], again["counted"]) == (True, 0, False)
    training = ok(api.get("/me/training"))
    assert (training["today"], training["correct_today"], training["weakest"]) == (1, 0, None)
    assert [(each["answered"], each["correct"]) for each in training["themes"]].count((1, 0)) == 1


@pytest.mark.django_db(transaction=True)
def test_two_devices_at_once_get_one_puzzle_and_count_one_answer(api):
    stock_puzzle(), stock_puzzle(place=2)
    one, other = at_once(*[lambda: show(api)] * 2)
    assert one == other
    marks = at_once(*[lambda: answer(api, one, RIGHT)] * 2)
    assert sorted(mark["counted"] for mark in marks) == [False, True]
    assert Drill.objects.get().answered == 1


def test_a_bad_answer_is_refused_and_costs_nothing(api):
    stock_puzzle()
    path = f"/puzzles/{show(api)['id']}/answers"
    assert problem(api.post(path, moves="2D")) == (400, "invalid")
    assert problem(api.post(path, moves="9")) == (400, "invalid")
    assert problem(api.post(path)) == (400, "invalid")
    illegal = api.post(path, moves="23")
    assert (problem(illegal), illegal.json()["move_index"]) == ((422, "illegal_move"), 1)
    assert problem(api.get("/puzzles/next", theme="luck")) == (400, "invalid")
    assert ok(api.post(path, moves=RIGHT))["counted"]


def test_it_is_the_same_puzzle_until_it_is_answered(api, analysed, clock):
    stock_puzzle(), stock_puzzle("tall_columns", place=2)
    first = show(api)
    clock.shift(1)
    themed = show(api, theme="tall_columns")
    analysed()
    assert first != themed
    assert [show(api), show(api, theme="tall_columns"), show(api)] == [first, themed, first]


def test_a_missed_puzzle_returns_at_longer_gaps_until_it_is_learnt(api, clock):
    missed = str(stock_puzzle().pk)
    stock_puzzle("tall_columns")
    answer(api, show(api, theme="counting"), WRONG)
    for gap, moves in [(1, RIGHT), (3, WRONG), (1, RIGHT), (3, RIGHT), (7, RIGHT), (21, RIGHT)]:
        clock.shift(gap * DAY - timedelta(minutes=1))
        assert api.get("/puzzles/next", theme="counting").status_code == 503
        clock.shift(120)
        puzzle = show(api)
        assert puzzle["id"] == missed
        answer(api, puzzle, moves)
    clock.shift(365 * DAY)
    assert show(api)["id"] != missed


def test_whoever_has_been_through_the_stock_meets_it_again_on_another_day(api, clock):
    stock_puzzle()
    puzzle = show(api)
    answer(api, puzzle, RIGHT)
    refusal = api.get("/puzzles/next")
    assert (problem(refusal), refusal["Retry-After"]) == ((503, "unavailable"), "3")
    clock.shift(DAY)
    assert ok(api.get("/me/training"))["today"] == 0
    assert answer(api, show(api), RIGHT)["counted"]


def test_the_stock_begins_easy_and_keeps_ahead_of_the_keenest_player(api, settings):
    def fill():
        with patch.object(stock, "in_background", lambda function, *args: function(*args)):
            while stock.add_some():
                pass
        return Puzzle.objects.count()

    settings.GOLF_PUZZLES_AHEAD = 2
    assert fill() == 10
    themes = {answer(api, show(api), "")["theme"] for _ in range(5)}
    assert len(themes) == 5
    assert fill() == 15
    assert {level_of(puzzle.content.view) for puzzle in Puzzle.objects.all()} == {Level.EASY}
    assert show(Api(PlayerFactory()))["id"] in {str(each.puzzle_id) for each in Drill.objects.all()}


def test_serving_and_marking_take_few_queries(api, django_assert_max_num_queries):
    stock_puzzle()
    api.get("/me/training")
    with django_assert_max_num_queries(5):
        puzzle = show(api)
    with django_assert_max_num_queries(4):
        answer(api, puzzle, RIGHT)
