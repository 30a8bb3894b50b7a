import os
import random
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings

from golf.engine import QUEEN_ON_KING, STANDARD, hint, replay
from golf.engine.advice import Forecast, options
from golf.engine.hints import explain
from golf.engine.players import follow_hints, longest, play_out
from golf.engine.recent import RecentTables
from tests.engine.reference import CLEAR, DEAL, DEALS, table
from tests.engine.strategies import games


@settings(max_examples=20)
@given(games(min_moves=10))
def test_deals_that_differ_only_in_the_unseen_order_get_the_same_legal_hint(game):
    deal, rules, line = game
    turned, unseen = deal.stock[: line.count("D")], deal.stock[line.count("D") :]
    twin = replace(deal, stock=turned + tuple(random.Random(1).sample(unseen, len(unseen))))
    position, other = replay(*game), replay(twin, rules, line)
    assert (position.view, position.view.key) == (other.view, other.view.key)
    assert hint(position.view) == hint(other.view)
    assert hint(position.view).move in (list(position.legal_moves) or [None])


def test_different_views_have_different_keys():
    views = [replay(DEAL, STANDARD, CLEAR[:made]).view for made in range(len(CLEAR))]
    views += [table("5H/6H", "4S").view, table("5H 6H", "4S").view]
    assert len({view.key for view in views}) == len(views)


def test_another_process_gives_the_same_hints():
    code = (
        "from golf.engine import *; from tests.engine.reference import CLEAR, DEAL\n"
        "print(*(hint(replay(DEAL, STANDARD, CLEAR[:n]).view).move for n in range(20, 40)))"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "1"}, text=True
    )
    views = [replay(DEAL, STANDARD, CLEAR[:made]).view for made in range(20, 40)]
    assert printed.split() == [hint(view).move for view in views]


def test_a_table_is_kept_only_for_the_views_that_it_covers():
    tables = RecentTables(Forecast, size=8)
    start = table("KC 5H/9D 6H", "4S", "9C 2C").view
    kept = tables.table_for(start)
    assert tables.table_for(start.after("1")) is kept
    for other in (
        table("KC 5H/9D 6H", "7S", "9C 2C"),
        table("KC 5H/9D 7H", "4S", "9C 2C"),
        table("KC 5H 4D/9D 6H", "4S", "9C 2C"),
        table("KC 5H/9D 6H", "4S", "9C"),
        table("KC 5H/9D 6H", "4S", "9C 2C", QUEEN_ON_KING),
    ):
        assert tables.table_for(other.view) is not kept


def test_a_finished_hole_has_no_move():
    assert hint(replay(DEAL, STANDARD, CLEAR).view).move is None


def test_the_hint_turns_the_stock_to_keep_a_connector():
    # Played now, the Queen strands the King. Kept for the Jack in the stock, it clears the table.
    advice = hint(table("QH/KH 5C", "JS", "4D JD").view)
    assert advice.move == "D"
    assert "Keep it as a connector for the King" in advice.reason
    assert "2 of the 2 stock cards would start a run (4, J)" in advice.reason


def test_the_hint_takes_a_small_risk_for_a_clear():
    # Playing the 4 averages one stroke. The 6 clears if the 3 comes first, and else scores three.
    view = table("5C 4H/6S/6C 6H 3D", "5H", "3C 7C").view
    safest = options(view, Forecast(view))[0]
    assert (safest.run, safest.value) == ("13", 1)
    assert hint(view).move == "2"


def test_with_no_stock_the_hint_takes_the_longest_run():
    advice = hint(table("KC 5H/AC 2D 3H", "4S").view)
    assert advice.move == "2"
    assert "3♥ from column 2. It starts a run of 3: 3-2-A." in advice.reason


@pytest.mark.parametrize(
    ("position", "move", "words"),
    [
        (table("6H 5H", "4S", "KC"), "1", "a run of 2 that clears the table"),
        (table("KC KD 5H/9C", "4S", "6C 2C"), "1", "the tallest column"),
        (table("9C 5H/KC KD", "4S", "6C 8C"), "1", "9♣, which plays on 1 of the 2 stock cards"),
        (table("9C 5H/KC KD", "4S", "8C 2C"), "1", "No card left in the stock accepts a 5"),
        (table("5H/KC 2D 3H", "4S", "6C 8C"), "1", "The 3♥ starts a longer run"),
        (table("9C", "4S", "2C 8C TC"), "D", "2 of the 3 stock cards would start a run (8, 10)"),
        (table("9C", "4S", "8C"), "D", "Its last card is an 8, which starts a run"),
    ],
)
def test_a_reason_teaches_from_the_table(position, move, words):
    assert words in str(explain(position.view, position.view.run_from(move)))


@given(games())
def test_every_legal_move_has_a_short_explanation(game):
    view = replay(*game).view
    for move in view.legal_moves:
        reason = str(explain(view, view.run_from(move)))
        assert reason.count(".") >= 2
        assert len(reason) <= 3 * 76


def test_following_hints_beats_taking_the_longest_run():
    def total(player):
        return sum(play_out(DEALS[number], STANDARD, player).strokes for number in range(1, 3))

    assert total(follow_hints) < total(longest)
