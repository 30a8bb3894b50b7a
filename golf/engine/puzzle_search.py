"""Finding puzzles in fresh shuffles, which are nobody's hole."""

import random
from collections.abc import Iterator, Mapping
from enum import IntEnum

from golf.engine.deal import Deal
from golf.engine.endings import endings
from golf.engine.line import TURN
from golf.engine.players import tallest
from golf.engine.position import replay
from golf.engine.puzzles import Puzzle, puzzle_at
from golf.engine.rules import STANDARD
from golf.engine.themes import Theme
from golf.engine.view import View


class Level(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3


def level_of(view: View) -> Level:
    """By how much there is to weigh: the ways to end the run, and the cards to come."""
    choices, stock = len(endings(view)), len(view.unseen)
    if choices <= 5 and stock <= 4:
        return Level.EASY
    return Level.MEDIUM if choices <= 10 and stock <= 8 else Level.HARD


def find_puzzles(
    wanted: Mapping[Theme, Level], deals: int, rng: random.Random | None = None
) -> dict[Theme, Puzzle]:
    """A puzzle for each wanted theme, at its level, as far as so many deals have them."""
    missing, found = dict(wanted), {}
    for _ in range(deals):
        for view in turns_of(Deal.shuffled(rng)):
            level = level_of(view)
            puzzle = puzzle_at(view) if level in missing.values() else None
            if puzzle and missing.get(puzzle.theme) is level:
                found[puzzle.theme] = puzzle
                del missing[puzzle.theme]
                break  # Two from one deal would look alike.
        if not missing:
            break
    return found


def turns_of(deal: Deal) -> Iterator[View]:
    """The table after each turn but the last, as a middling player comes to it."""
    position = replay(deal, STANDARD)
    while position.stock_left > 1 and not position.is_over:
        move = tallest(position.view)
        position = position.play(move)
        if move == TURN:
            yield position.view
