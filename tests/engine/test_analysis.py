import random
import subprocess
import sys
from dataclasses import replace
from functools import cache
from statistics import fmean

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from golf.engine import ANALYSIS_VERSION, STANDARD, TURN, Analyst, Position, analyse, hint, replay
from golf.engine.advice import CLEAR_WORTH, Forecast, options
from golf.engine.lattice import Lattice
from golf.engine.players import first, follow_hints, line_of, longest
from golf.engine.recurrence import ORDERS, STROKE
from golf.engine.region import Region
from golf.engine.sweep import fresh_draws, known_orders
from tests.engine.reference import CLEAR, DEAL, DEALS, table
from tests.engine.strategies import deals, rule_sets


@pytest.fixture(scope="module")
def analyst():
    return Analyst(DEAL, STANDARD)


@cache
def true_value(view, move=None, clear_worth=0):
    """The mean strokes of perfect play, from every move and every card that could come."""
    if move is None:
        ended = sum(view.heights) or -len(view.unseen) - clear_worth
        return min(
            (true_value(view, each, clear_worth) for each in view.legal_moves), default=ended
        )
    if move != TURN:
        return true_value(view.after(move), None, clear_worth)
    return fmean(
        true_value(
            replace(view, waste=rank + "S", unseen=view.unseen.replace(rank, "", 1)),
            None,
            clear_worth,
        )
        for rank in view.unseen
    )


@st.composite
def small_views(draw, heights, stock, columns=7):
    deal, rules = draw(deals), draw(rule_sets)
    kept = [draw(st.integers(0, heights)) for _ in range(columns)] + [0] * (7 - columns)
    random.Random(deal.code).shuffle(kept)
    left = tuple(column[:height] for column, height in zip(deal.columns, kept, strict=True))
    return Position(rules, left, deal.waste, deal.stock[: draw(st.integers(*stock))]).view


@settings(max_examples=40)
@given(small_views(heights=3, stock=(0, 6), columns=5), st.sampled_from([0, CLEAR_WORTH]))
def test_near_the_end_each_move_has_its_true_value(view, clear_worth):
    forecast = Forecast(view, clear_worth=clear_worth)
    values = {option.move: option.value for option in options(view, forecast)}
    truth = {move: true_value(view, move, clear_worth) for move in view.legal_moves}
    assert values == pytest.approx(truth, abs=0.04)


@settings(max_examples=12)
@given(small_views(heights=2, stock=(1, 16), columns=4), st.integers(0, 40))
def test_fresh_draws_agree_with_their_definition(view, bonus):
    @cache
    def value(view, turns, move=None):
        if move is None:
            plays = view.legal_moves.removesuffix(TURN)
            stopped = value(replace(view, waste="KS"), turns, TURN)
            return min([stopped, *(value(view, turns, each) for each in plays)])
        if move != TURN:
            return value(view.after(move), turns)
        if not (turns and any(view.heights)):
            return sum(view.heights) or -turns
        waited = value(view, turns - 1, TURN)
        drawn = fmean(value(replace(view, waste=rank + "S"), turns - 1) for rank in view.unseen)
        return waited + (drawn - waited) * (1 + bonus / 100)

    region = Region.whole(view.rules, view.columns, len(view.unseen))
    found = fresh_draws(region, view.unseen, bonus)[-1] / STROKE
    assert found == pytest.approx(value(view, len(view.unseen), TURN), abs=0.08)


@settings(max_examples=30)
@given(small_views(heights=3, stock=(1, 16)), st.randoms(use_true_random=True))
def test_known_orders_agree_with_the_solver(view, rng):
    orders = ["".join(rng.sample(view.unseen, len(view.unseen))) for _ in range(ORDERS)]
    best = [Lattice(view.rules, view.columns).best_strokes(order) for order in orders]
    assume(any(view.heights))
    region = Region.whole(view.rules, view.columns, len(view.unseen))
    assert known_orders(region, orders)[-1].tolist() == best
    with_worth = [strokes - CLEAR_WORTH * (strokes <= 0) for strokes in best]
    assert known_orders(region, orders, CLEAR_WORTH)[-1].tolist() == with_worth


@settings(max_examples=60)
@given(small_views(heights=3, stock=(0, 13)))
def test_leaving_out_what_cannot_be_reached_changes_no_value(view):
    assert options(view, Forecast(view)) == options(view, Forecast(view, everywhere=True))


def test_with_a_long_stock_the_estimate_leans_neither_way(monkeypatch):
    views = []
    for number in range(1, 13):
        runs = line_of(DEALS[number], STANDARD, longest).split(TURN)
        views.append(replay(DEALS[number], STANDARD, TURN.join(runs[:9])).view)
    exact = [Forecast(view)(view.heights) for view in views]
    monkeypatch.setattr("golf.engine.expectation.MAX_EXACT_SETS", 1)
    estimates = [Forecast(view)(view.heights) for view in views]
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


def test_following_hints_gives_nothing_away_where_no_clear_is_worth_a_risk(analyst):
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
    analyst.analyse(line_of(DEAL, STANDARD, first))
    assert analyst.analyse_all([CLEAR, CLEAR[:20]])[0] == analyse(DEAL, STANDARD, CLEAR)


def test_figures_are_those_of_this_version(analyst):
    # These are the engine's own. If they change on any machine, stored analyses are out of date.
    analysis = analyst.analyse(CLEAR)
    assert (ANALYSIS_VERSION, analysis.expected, analysis.given_away) == (2, 2.02, 4.3)


def test_a_stacked_deal_overflows_nothing():
    # Every stock card starts a run that clears the table.
    ladder = "/".join(["6C 5C 6D 5D 6H"] + ["5C 6C 5D 6D 5H", "6C 5C 6D 5D 6H"] * 3)
    view = table(ladder, "KS", "5S " * 8 + "7S " * 8).view
    assert -16 <= options(view, Forecast(view))[0].value <= -14


def test_importing_the_engine_loads_neither_numpy_nor_numba():
    code = "import sys, golf.engine; sys.exit('numpy' in sys.modules or 'numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_after_warming_up_a_new_process_compiles_nothing():
    subprocess.run([sys.executable, "-m", "golf.engine.warm_up"], check=True)
    code = """
from golf.engine import STANDARD, analyse, recurrence, warm_up
from tests.engine.reference import CLEAR, DEAL
warm_up.warm_up()
analyse(DEAL, STANDARD, CLEAR)
for loops in recurrence.sweep_fresh, recurrence.sweep_exact, recurrence.sweep_known:
    assert len(loops.signatures) == 1 and not loops.stats.cache_misses
"""
    subprocess.run([sys.executable, "-c", code], check=True)
