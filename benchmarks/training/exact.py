"""An exact search to check puzzles against. It shares no code with the engine's forecasts.

It lists every run from every table that can come up, and then works in floating point through
every set that the stock can come down to. A table is a number, whose digits in base 6 are the
heights of the columns.
"""

from collections import Counter
from itertools import product
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from golf.engine import View

RANKS = "A23456789TJQK"
Array = NDArray[Any]


def exact_values(view: View) -> dict[tuple[int, ...], float]:
    """The mean strokes of the best play after each way to end the run, by the columns' heights."""
    cards = np.zeros((7, 5), np.int64)
    for at, column in enumerate(view.columns):
        cards[at, : len(column)] = [RANKS.index(card[0]) for card in column]
    fits = np.array([[rank in view.rules.accepts[waste] for rank in RANKS] for waste in RANKS])
    unseen, turns = Counter(map(RANKS.index, view.unseen)), len(view.unseen)
    start = sum(height * 6**at for at, height in enumerate(view.heights))
    tables, turns_to, starts, targets = _list_runs(
        cards, fits, start, RANKS.index(view.waste[0]), np.array(list(unseen), np.int64), turns
    )
    heights = tables[:, None] // 6 ** np.arange(7) % 6
    cards_left = heights.sum(1).astype(np.float64)

    # Only the sets of one size less are kept, since a turn leads to no others.
    values = {(0,) * len(unseen): cards_left}
    stocks = list(product(*(range(count + 1) for count in unseen.values())))
    for size in range(1, turns + 1):
        smaller, values = values, {}
        in_reach = int((turns_to <= turns - size).sum())
        cleared = np.flatnonzero(tables[:in_reach] == 0)
        for stock in (each for each in stocks if sum(each) == size):
            values[stock] = mean = np.zeros(in_reach)
            for at, count in enumerate(stock):
                if count:
                    rest = smaller[(*stock[:at], count - 1, *stock[at + 1 :])]
                    _add_best(mean, count / size, rest, starts[at:], targets, len(unseen))
            mean[cleared] = -size
    [whole] = values.values()
    return dict(zip(map(tuple, heights.tolist()), whole.tolist(), strict=False))


@njit()
def _list_runs(
    cards: Array, fits: Array, start: int, waste: int, ranks: Array, turns: int
) -> tuple[Array, Array, Array, Array]:
    """The tables by the fewest turns that reach them, and where each rank leads from each."""
    tables = _run_ends(cards, fits, start, waste)
    turns_to, starts, targets = [0] * len(tables), [0], [0][:0]
    number = np.full(6**7, -1)
    for at, table in enumerate(tables):
        number[table] = at
    at = 0
    while at < len(tables) and turns_to[at] < turns:
        for rank in ranks:
            for end in _run_ends(cards, fits, tables[at], rank):
                if number[end] < 0:
                    number[end] = len(tables)
                    tables.append(end)
                    turns_to.append(turns_to[at] + 1)
                targets.append(number[end])
            starts.append(len(targets))
        at += 1
    return np.array(tables), np.array(turns_to), np.array(starts), np.array(targets, np.int32)


@njit()
def _run_ends(cards: Array, fits: Array, start: int, waste: int) -> list[int]:
    ends, reached, at = [start], [(start, waste)], 0
    while at < len(reached):
        table, top = reached[at]
        digits, place = table, 1
        for column in range(7):
            height = digits % 6
            rank = cards[column, height - 1]
            if height and fits[top, rank]:
                if (table - place, rank) not in reached:
                    reached.append((table - place, rank))
                if table - place not in ends:
                    ends.append(table - place)
            digits, place = digits // 6, place * 6
        at += 1
    return ends


@njit()
def _add_best(
    mean: Array, chance: float, rest: Array, starts: Array, targets: Array, ranks: int
) -> None:
    for table in range(len(mean)):
        best = np.inf
        for at in range(starts[table * ranks], starts[table * ranks + 1]):
            best = min(best, rest[targets[at]])
        mean[table] += chance * best
