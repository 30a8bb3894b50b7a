"""Puzzles for the tests, and a game that is full of mistakes."""

from golf.engine.puzzles import puzzle_at
from tests.engine.reference import table
from tests.support.deals import played_out
from training.models import Puzzle

#: In each, the best run is one card from column 2, and to turn the stock at once is wrong.
POSITIONS = {
    "kings_and_aces": ("JD/KS/4C", "QH", "TS 5D"),
    "counting": ("8S/6H/3D/QC", "7C", "9D 2S JH"),
    "tall_columns": ("8S/4D 3C 2S 6H/QD", "7C", "AD 9S JH 5H"),
}
RIGHT, WRONG = "2", ""
#: On the tests' deal, it turns the whole stock before it plays a card.
CARELESS = played_out()


def stock_puzzle(theme="counting", place=1):
    content = puzzle_at(table(*POSITIONS[theme]).view)
    return Puzzle.objects.create(theme=content.theme, place=place, stored=content.to_json())
