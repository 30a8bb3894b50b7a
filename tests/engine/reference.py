"""The outside deals and lines in tests/data, and small tables for tests to reason about."""

import csv
from pathlib import Path

from golf.engine import STANDARD, Deal, Position

DATA = Path(__file__).parent.parent / "data"


def _rows(name):
    return list(csv.DictReader((DATA / name).read_text().splitlines(), delimiter="\t"))


BEST_SCORES = {int(row["deal"]): row for row in _rows("best-scores.tsv")}
BEST_POINTS = {int(row["deal"]): row for row in _rows("best-points.tsv")}
WINNING_LINES = _rows("winning-lines.tsv")
DEALS = {
    number: Deal(
        tuple(tuple(column.split()) for column in row["columns"].split("/")),
        row["waste"],
        tuple(row["stock"].split()),
    )
    for number, row in BEST_SCORES.items()
}
BOARD_FILE = DATA / "2.board"
BOARD = BOARD_FILE.read_text()
DEAL = DEALS[2]
CLEAR = WINNING_LINES[0]["moves"]


def table(columns, waste, stock="", rules=STANDARD):
    """A position from text such as "5H 6C/KD"; the other columns are empty."""
    piles = [tuple(column.split()) for column in columns.split("/")]
    return Position(rules, (*piles, *[()] * (7 - len(piles))), waste, tuple(stock.split()))
