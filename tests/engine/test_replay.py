import pickle
from dataclasses import replace

import pytest
from hypothesis import given

from benchmarks.exhaustive import exhaustive_best
from golf.engine import (
    AROUND_THE_CORNER,
    QUEEN_ON_KING,
    RULE_SETS,
    STANDARD,
    Deal,
    IllegalMove,
    UnreadableMove,
    difficulty,
    hint,
    replay,
    review,
    solve,
)
from tests.engine.reference import CLEAR, DEAL, DEALS, WINNING_LINES, table
from tests.engine.strategies import games


@pytest.mark.parametrize(
    ("rules", "on_a_king", "on_an_ace"),
    [(STANDARD, "", "2"), (QUEEN_ON_KING, "1", "2"), (AROUND_THE_CORNER, "14", "23")],
)
def test_the_rule_sets_differ_at_kings_and_aces(rules, on_a_king, on_an_ace):
    columns = "QH/2H/KH/AH/JH"
    assert table(columns, "KS", rules=rules).legal_moves == on_a_king
    assert table(columns, "AS", rules=rules).legal_moves == on_an_ace
    assert table(columns, "QS", rules=rules).legal_moves == "35"


def test_all_ninety_outside_lines_replay_to_their_scores():
    assert len(WINNING_LINES) == 90
    for row in WINNING_LINES:
        end = replay(DEALS[int(row["deal"])], RULE_SETS[row["rules"]], row["moves"])
        expected = [int(row[name]) for name in ("strokes", "longest_run", "points")]
        assert [end.strokes, end.longest_run, end.points] == expected
        assert (end.cleared, end.is_over, end.cards_left) == (True, True, 0)


def test_a_position_shows_the_table_after_its_line():
    position = replay(DEAL, STANDARD, "5D")
    assert position.columns[4] == ("4C", "6H", "8C", "9D")
    assert (position.waste, position.stock_left, position.cards_left) == ("3S", 15, 34)
    assert (position.legal_moves, position.visible_run) == ("2D", 3)


def test_with_an_empty_stock_and_a_card_that_plays_the_hole_is_not_over():
    position = table("9C 5H", "4S")
    assert not position.is_over
    assert position.play("1").is_over


def test_playing_no_card_is_the_worst_score():
    end = replay(DEAL, STANDARD, "D" * 16)
    assert (end.strokes, end.points) == (35, 0)


def test_a_clear_scores_minus_the_stock_and_ends_the_hole():
    end = table("5H", "4S", "KC KD KH").play("1")
    assert (end.strokes, end.legal_moves) == (-3, "")


def test_turning_the_stock_ends_a_run():
    assert table("KC 8H 7H 6H 5H", "4S", "6S").play("11D11").longest_run == 2


def test_the_visible_run_looks_past_a_dead_end():
    assert table("KC 5H/AC 2D 3H", "4S").visible_run == 3


def test_the_visible_run_of_a_stacked_deal_is_exact():
    # Its first run reaches over 3,000 states, and a shuffled deal's a handful.
    stacked = Deal.from_code(
        "KCTC8H7C6STH9S6D5S2D4H4D4C4S6H9D8C2SAH5HQCJH3C3D7DAD"
        "6C5D3H5CKHACQDJS7S8D9CJDJC2CKS9H7H3S2H8SQSQHTSKDASTD"
    )
    position = replay(stacked, STANDARD)
    assert position.visible_run == 35 - exhaustive_best(replace(position, stock=())) == 31


@pytest.mark.parametrize(
    ("position", "line", "index", "message"),
    [
        (table("5H/9C", "4S"), "12", 1, r"Move 2 \(column 2\).*9C does not play on 5H.*4 or a 6"),
        (table("QH", "KS"), "1", 0, "QH does not play on KS, which accepts nothing .* standard"),
        (table("5H", "4S"), "7", 0, "that column is empty"),
        (table("5H", "4S", "KC"), "DD", 1, r"Move 2 \(turn the stock\).*the stock is empty"),
        (table("5H", "4S", "KC"), "1D", 1, "already cleared"),
    ],
)
def test_an_illegal_move_is_named_with_its_reason(position, line, index, message):
    with pytest.raises(IllegalMove, match=message) as caught:
        position.play(line)
    assert caught.value.move_index == index


def test_a_move_is_counted_from_the_start_of_the_hole():
    with pytest.raises(IllegalMove) as caught:
        replay(DEAL, STANDARD, "5D").play("1")
    assert caught.value.move_index == 2


@given(games())
def test_a_line_played_move_by_move_gives_the_same_position(game):
    deal, rules, line = game
    position = replay(deal, rules)
    for move in line:
        position = position.play(move)
    assert position == replay(deal, rules, line)


@given(games())
def test_exactly_the_legal_moves_are_accepted(game):
    position = replay(*game)
    for move in "1234567D":
        if move in position.legal_moves:
            assert position.play(move) != position
        else:
            with pytest.raises(IllegalMove):
                position.play(move)


def test_every_value_survives_pickling():
    position = replay(DEAL, STANDARD, CLEAR[:40])
    values = [DEAL, STANDARD, position, position.view, hint(position.view), solve(DEAL, STANDARD)]
    values += [review(DEAL, STANDARD, CLEAR), difficulty(DEAL, STANDARD)]
    assert pickle.loads(pickle.dumps(values)) == values


@pytest.mark.parametrize(("line", "kind"), [("51", IllegalMove), ("5x", UnreadableMove)])
def test_errors_survive_pickling(line, kind):
    with pytest.raises(kind) as caught:
        replay(DEAL, STANDARD, line)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy), copy.move_index) == (kind, str(caught.value), 1)
