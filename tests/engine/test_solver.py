import random

import pytest
from hypothesis import given, settings

from benchmarks.exhaustive import exhaustive_best
from golf.engine import RULE_SETS, STANDARD, IllegalMove, replay, solve, winnable_deal
from golf.engine.solver import best_strokes
from tests.engine.reference import BEST_SCORES, CLEAR, DEAL, DEALS
from tests.engine.strategies import games


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize(
    "numbers",
    [
        pytest.param(range(1, 21), id="sample"),
        pytest.param(range(21, 301), id="the rest", marks=pytest.mark.exhaustive),
    ],
)
def test_the_solver_gives_each_reference_score_and_a_line_that_reaches_it(rules, numbers):
    for number in numbers:
        expected = int(BEST_SCORES[number][rules])
        solution = solve(DEALS[number], RULE_SETS[rules])
        end = replay(DEALS[number], RULE_SETS[rules], solution.moves)
        assert (solution.best_score, end.strokes) == (expected, expected), number
        assert (end.is_over, solution.winnable) == (True, end.cleared), number


@settings(max_examples=150)
@given(games(min_moves=22))
def test_the_solver_agrees_with_a_plain_search_from_mid_game(game):
    deal, rules, line = game
    expected = exhaustive_best(replay(*game))
    solution = solve(*game)
    end = replay(deal, rules, solution.moves)
    assert solution.best_score == end.strokes == best_strokes(replay(*game)) == expected
    assert solution.moves.startswith(line)
    assert end.is_over


def test_a_finished_line_is_its_own_solution():
    assert solve(DEAL, STANDARD, CLEAR).moves == CLEAR


def test_an_illegal_line_is_not_solved():
    with pytest.raises(IllegalMove):
        solve(DEAL, STANDARD, "1")


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_winnable_deal_comes_with_its_clear(rules):
    rng = random.Random(3)
    for _ in range(4):
        deal, solution = winnable_deal(rules, rng)
        end = replay(deal, rules, solution.moves)
        assert (end.cleared, end.strokes) == (True, solution.best_score)
