import random
import subprocess
import sys
from dataclasses import replace
from functools import cache
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golf.engine import STANDARD, TURN, Analyst, Position, analyse, hint, replay
from golf.engine.advice import options, strokes_forecast
from golf.engine.players import first, follow_hints, line_of, longest
from tests.engine.reference import CLEAR, DEAL, DEALS, table
from tests.engine.strategies import deals, rule_sets


@pytest.fixture(scope="module")
def analyst():
    return Analyst(DEAL, STANDARD)


@cache
def true_value(view, move=None):
    """The mean strokes of perfect play, from every move and every card that could come."""
    if move is None:
        ended = sum(view.heights) or -len(view.unseen)
        return min((true_value(view, each) for each in view.legal_moves), default=ended)
    if move != TURN:
        return true_value(view.after(move))
    return fmean(
        true_value(replace(view, waste=rank + "S", unseen=view.unseen.replace(rank, "", 1)))
        for rank in view.unseen
    )


@settings(max_examples=40)
@given(deals, rule_sets, st.lists(st.integers(0, 3), min_size=7, max_size=7), st.integers(0, 6))
def test_near_the_end_each_move_has_its_true_value(deal, rules, heights, stock_left):
    columns = tuple(column[:height] for column, height in zip(deal.columns, heights, strict=True))
    view = Position(rules, columns, deal.waste, deal.stock[:stock_left]).view
    values = {option.move: option.value for option in options(view, strokes_forecast(view))}
    truth = {move: true_value(view, move) for move in view.legal_moves}
    assert values == pytest.approx(truth, abs=0.06)


def test_with_a_long_stock_the_estimate_leans_neither_way(monkeypatch):
    views = []
    for number in range(1, 13):
        runs = line_of(DEALS[number], STANDARD, longest).split(TURN)
        views.append(replay(DEALS[number], STANDARD, TURN.join(runs[:9])).view)
    estimates = [strokes_forecast(view)(view.heights) for view in views]
    monkeypatch.setattr("golf.engine.expectation.MAX_EXACT_SETS", 2**8)
    exact = [strokes_forecast(view)(view.heights) for view in views]
    assert estimates != exact
    assert fmean(estimates) == pytest.approx(fmean(exact), abs=0.5)


def test_a_score_is_what_was_expected_and_given_away_and_luck(analyst):
    line = line_of(DEAL, STANDARD, first)
    analysis, strokes = analyst.analyse(line), replay(DEAL, STANDARD, line).strokes
    assert analysis.expected + analysis.given_away + analysis.luck == pytest.approx(strokes)
    assert analysis.given_away == pytest.approx(sum(each.cost for each in analysis.decisions))
    assert (len(analysis.outlook), analysis.outlook[-1]) == (len(line) + 1, strokes)
    assert [each.index for each in analysis.decisions] == [
        made for made in range(len(line)) if replay(DEAL, STANDARD, line[:made]).legal_moves[1:]
    ]
    assert analysis.given_away > 1
    for each in analysis.decisions:
        assert each.cost >= 0
        assert (each.best_move != each.move) == bool(each.reason) == (each.cost > 0)


def test_following_hints_gives_nothing_away(analyst):
    line = line_of(DEAL, STANDARD, follow_hints)
    assert analyst.analyse(line).given_away == 0
    for made in range(15, len(line)):
        assert hint(replay(DEAL, STANDARD, line[:made]).view).move == line[made]


def test_a_decision_is_graded_the_same_whatever_the_order_of_the_unseen_cards(analyst):
    line = CLEAR[:7]
    unseen = random.Random(1).sample(DEAL.stock[2:], 14)
    twin = replace(DEAL, stock=(*DEAL.stock[:2], *unseen))
    assert line.count(TURN) == 2
    assert analyse(twin, STANDARD, line) == analyst.analyse(line)


def test_sharing_the_work_changes_no_figure(analyst):
    lines = [line_of(DEAL, STANDARD, first), CLEAR, "5D2DDD"]
    assert analyst.analyse_all(lines)[1] == analyse(DEAL, STANDARD, CLEAR)


def test_a_stacked_deal_overflows_nothing():
    # Every stock card starts a run that clears the table.
    ladder = "/".join(["6C 5C 6D 5D 6H"] + ["5C 6C 5D 6D 5H", "6C 5C 6D 5D 6H"] * 3)
    view = table(ladder, "KS", "5S " * 8 + "7S " * 8).view
    assert -16 <= options(view, strokes_forecast(view))[0].value <= -14


def test_importing_the_engine_does_not_load_numpy():
    code = "import sys, golf.engine; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
