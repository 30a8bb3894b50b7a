import json
import random
from functools import cache
from statistics import fmean

import pytest

from golf.engine import AROUND_THE_CORNER, RULE_SETS, STANDARD, Analyst, Deal, IllegalMove
from golf.engine.endings import after_run
from golf.engine.mistakes import mistakes_in
from golf.engine.players import first, line_of
from golf.engine.puzzle_search import Level, find_puzzles, level_of
from golf.engine.puzzles import Puzzle, puzzle_at
from golf.engine.themes import Theme, explain_choice
from tests.engine.reference import table


def plain_values(view):
    """The mean strokes after each ending, by the rules alone."""

    def ends(columns, waste):
        yield columns
        for at, column in enumerate(columns):
            if column and column[-1][0] in view.rules.accepts[waste]:
                yield from ends((*columns[:at], column[:-1], *columns[at + 1 :]), column[-1][0])

    @cache
    def value(columns, unseen):
        if not any(columns) or not unseen:
            return sum(map(len, columns)) or -len(unseen)
        return fmean(
            min(value(end, unseen.replace(rank, "", 1)) for end in ends(columns, rank))
            for rank in unseen
        )

    found = ends(view.columns, view.waste[0])
    return {tuple(map(len, end)): value(end, view.unseen) for end in found}


def assert_is_right(puzzle):
    values = plain_values(puzzle.view)
    best = values[after_run(puzzle.view, puzzle.best_moves).heights]
    costs = {end: value - best for end, value in values.items()}
    assert puzzle.costs == pytest.approx(costs, abs=0.03)
    assert sorted(costs.values())[1] >= 0.5


@pytest.mark.parametrize(
    ("theme", "position", "best", "reason"),
    [
        ("longest_run", ("5D 6S/2C 8H/9C/TD/3S JS", "7C", "KH"), "2345", "4 cards: 8♥ 9♣ 10♦ J♠"),
        ("connector", ("6H/9C 8D 7S QC", "5D", "5S JH"), "", "6♥ as a connector: the 7♠"),
        ("kings_and_aces", ("JD/KS/4C", "QH", "TS 5D"), "2", "Take the K♠"),
        ("kings_and_aces", ("3D/AS/JC", "2H", "4S TD"), "2", "Take the A♠"),
        ("counting", ("8S/3D/6H/QC", "7C", "9D 2S JH"), "3", "the 9 is still to come"),
        ("tall_columns", ("8S/4D 3C 2S 6H/QD", "7C", "AD 9S JH 5H"), "2", "Take the 6♥"),
    ],
)
def test_a_position_built_for_a_theme_is_given_that_theme(theme, position, best, reason):
    puzzle = puzzle_at(table(*position).view)
    assert (puzzle.theme, puzzle.best_moves) == (theme, best)
    assert reason in str(puzzle.reason)
    assert_is_right(puzzle)


def test_a_run_saved_for_a_rank_that_is_gone_is_a_failure_to_count():
    why = explain_choice(table("8S/9D/TC/KD", "7C", "2H").view, better="123", worse="")
    assert (why.theme, why.reason.code) == ("counting", "rank_gone")


def test_with_the_stock_gone_only_length_counts():
    why = explain_choice(table("KS/JD/TC", "QH").view, better="23", worse="1")
    assert why.theme == Theme.LONGEST_RUN


def test_a_king_is_no_harder_than_any_card_around_the_corner():
    view = table("JD/KS/4C", "QH", "TS 5D", AROUND_THE_CORNER).view
    assert explain_choice(view, "2", "1").theme == Theme.COUNTING


@pytest.mark.parametrize(
    "position",
    [("6H/8S", "7C", "KD"), ("2H/QS", "7C", "KD"), ("6H/QS", "7C", "KD")],
    ids=["two runs tie", "nothing plays", "there is nothing to tempt"],
)
def test_a_puzzle_needs_a_real_choice_with_one_answer(position):
    assert puzzle_at(table(*position).view) is None


def test_any_order_that_leaves_the_same_columns_is_right():
    puzzle = puzzle_at(table("8H/9C/8S/KD 6D", "7C", "3H").view)
    assert [puzzle.cost_of(run) for run in ("123", "321", "12", "4", "")] == [0, 0, 1, 2, 3]
    with pytest.raises(IllegalMove):
        puzzle.cost_of("2")


def test_the_search_finds_each_theme_at_the_level_asked_for():
    found = find_puzzles(dict.fromkeys(Theme, Level.EASY), 200, random.Random(1))
    assert {puzzle.theme for puzzle in found.values()} == set(Theme)
    for puzzle in found.values():
        assert level_of(puzzle.view) is Level.EASY
        assert Puzzle.from_json(json.loads(json.dumps(puzzle.to_json()))) == puzzle
        assert_is_right(puzzle)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_games_mistakes_are_its_costly_decisions(rules):
    deal = Deal.shuffled(random.Random(7))
    analyst, line = Analyst(deal, rules), line_of(deal, rules, first)
    analysis = analyst.analyse(line)
    mistakes = mistakes_in(analyst, line, analysis)
    costs = sorted((each.cost for each in analysis.decisions if each.cost >= 0.1), reverse=True)
    assert [mistake.cost for mistake in mistakes] == costs
    with_puzzles = [mistake for mistake in mistakes if mistake.puzzle]
    assert 1 <= len(with_puzzles) <= 3
    for mistake in with_puzzles:
        assert mistake.puzzle.view == analyst.start.play(line[: mistake.index]).view
        assert mistake.puzzle.best_moves[:1] != line[mistake.index].replace("D", "")
        assert mistake.puzzle.theme == mistake.theme


def test_a_puzzle_does_not_depend_on_the_order_of_the_stock():
    one, other = (table("8S/3D/6H/QC", "7C", stock, STANDARD) for stock in ("9D 2S JH", "JC 9S 2D"))
    assert puzzle_at(one.view) == puzzle_at(other.view)
