from functools import cache

import pytest
from hypothesis import given, settings

from golf.engine import (
    AROUND_THE_CORNER,
    RULE_SETS,
    points_hint,
    replay,
    solve_points,
)
from golf.engine.points_advice import PointsPlanner
from tests.engine.reference import BEST_POINTS, CLEAR, DEAL, DEALS, table
from tests.engine.strategies import games


@pytest.mark.parametrize("rules", ["queen_on_king", "around_the_corner"])
@pytest.mark.parametrize(
    "numbers", [range(1, 7), pytest.param(range(7, 61), marks=pytest.mark.exhaustive)]
)
def test_the_best_points_agree_with_the_outside_values(numbers, rules):
    for number in numbers:
        best = solve_points(DEALS[number], RULE_SETS[rules])
        end = replay(DEALS[number], RULE_SETS[rules], best.moves)
        assert end.is_over
        assert best.best_points == end.points == int(BEST_POINTS[number][rules])


@cache
def most_points(position):
    return max(
        (most_points(position.play(move)) for move in position.legal_moves), default=position.points
    )


@settings(max_examples=25)
@given(games(min_moves=33))
def test_the_best_points_in_mid_game_agree_with_trying_every_line(game):
    deal, rules, line = game
    best = solve_points(*game)
    end = replay(deal, rules, best.moves)
    assert best.moves.startswith(line)
    assert end.is_over
    assert best.best_points == end.points == most_points(replay(*game))


def test_a_hint_for_points_saves_the_cards_for_a_longer_run():
    # The 4 is certain to come, and then 5-6-7-8-9-10 is one run. Now it would be two short ones.
    position = table("7C 6C 5C/TC 9C 8C", "7H", "4D KD")
    advice = points_hint(position.view, 0, 0)
    assert advice.move == "D"
    assert "a 4 would start a run of 6" in advice.reason


def test_a_hint_for_points_finishes_a_run_that_is_already_long():
    advice = points_hint(table("7C 6C 5C/TC 9C 8C", "7H", "4D KD").view, 10, 10)
    assert advice.move == "2"
    assert "a run of 13, worth 845 points" in advice.reason


def test_a_planner_gives_a_later_position_the_advice_that_it_would_get_afresh():
    earlier = replay(DEAL, AROUND_THE_CORNER, CLEAR[:12])
    planner = PointsPlanner(earlier.rules, earlier.columns)
    for made in range(20, 44, 3):
        later = replay(DEAL, AROUND_THE_CORNER, CLEAR[:made])
        question = later.view, later.run, later.longest_run
        afresh = PointsPlanner(later.rules, later.columns)
        assert planner.best_run(*question) == afresh.best_run(*question)


@settings(max_examples=15)
@given(games(min_moves=20))
def test_a_hint_for_points_is_legal(game):
    position = replay(*game)
    advice = points_hint(position.view, position.run, position.longest_run)
    assert advice.move in (list(position.legal_moves) or [None])
