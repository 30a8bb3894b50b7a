"""The mean strokes of the best play from each state, for someone who cannot see the stock.

Near the end the figure is exact: it is worked out for every set of cards that the stock can come
down to. Before that there are too many sets, so each turn is treated as a fresh draw from the
whole of the unseen cards, with a correction.
"""

from collections import Counter
from collections.abc import Callable
from itertools import combinations
from math import prod

import numpy as np

from golf.engine.cards import RANKS
from golf.engine.deal import Columns
from golf.engine.grid import Batch, Grid, Values
from golf.engine.rules import RuleSet

#: Values are in fiftieths of a stroke, so that the sum over a whole stock fits in 16 bits.
STROKE = 50
#: The most sets of stock cards to work out exactly. Six cards always fit, and seven usually do.
MAX_EXACT_SETS = 96
#: Fresh draws can repeat a useless card and never bring a needed one, which a real stock cannot.
#: To make up for it, each draw's mean gain is raised by one part in this many. It was fitted so
#: that luck averages zero, and matters less where more cards fit.
BONUS_DIVISORS = {"standard": 3, "queen_on_king": 4, "around_the_corner": 5}

#: Fills `values[1:]` from `values[0]`. Each row of `values` is a stage of the stock, from empty to
#: whole, and `plays` is the batch's.
Drawing = Callable[[Values, Values], None]


def expected_strokes(rules: RuleSet, columns: Columns, unseen: str) -> Values:
    """What it is worth to turn the stock, or to end the hole, at each height of these columns."""
    grid = Grid(rules, columns)
    ranks = [RANKS.index(rank) for rank in unseen]
    is_exact = prod(count + 1 for count in Counter(unseen).values()) <= MAX_EXACT_SETS
    stock_sizes, draw = _exact_draws(ranks) if is_exact else _fresh_draws(ranks, rules)
    # No run is played with the whole stock left, so that last stage needs no place in a row.
    # NumPy copies rows of 16 values much faster than slightly shorter ones.
    width = max(len(stock_sizes) - 1, 16)
    table = np.empty(grid.size, np.int16)

    def stop(batch: Batch) -> Values:
        values = np.zeros((width + 1, len(batch.states)), np.int16)
        if batch.cards_left:
            values[0] = STROKE * batch.cards_left
            draw(values, batch.plays)
        else:
            values[: len(stock_sizes), 0] = [-STROKE * size for size in stock_sizes]
        table[batch.states] = values[len(stock_sizes) - 1]
        return np.ascontiguousarray(values[:width].T)

    grid.sweep(width, stop)
    return table.reshape(grid.shape)


def _fresh_draws(ranks: list[int], rules: RuleSet) -> tuple[list[int], Drawing]:
    """A stage is a number of turns left."""
    turns, divisor = len(ranks), BONUS_DIVISORS[rules.name]
    counts = Counter(ranks).most_common()
    repeats = np.array([[count] for _, count in counts if count > 1], np.int16).reshape(-1, 1)

    def draw(values: Values, plays: Values) -> None:
        by_turn = np.empty((turns, len(counts), plays.shape[1]), np.int16)
        for at, (rank, _) in enumerate(counts):
            by_turn[:, at] = plays[rank, :, :turns].T
        for before, after, outcomes in zip(values, values[1:], by_turn, strict=False):
            np.minimum(outcomes, before, out=outcomes)
            outcomes[: len(repeats)] *= repeats
            mean = np.add.reduce(outcomes, dtype=np.int16, initial=turns // 2) // turns
            np.add(mean, (mean - before + divisor // 2) // divisor, out=after)

    return list(range(turns + 1)), draw


def _exact_draws(ranks: list[int]) -> tuple[list[int], Drawing]:
    """A stage is a set of cards that the stock can come down to."""
    by_size = [sorted(set(combinations(ranks, size))) for size in range(len(ranks) + 1)]
    stages = {cards: at for at, cards in enumerate(cards for sets in by_size for cards in sets)}
    steps = []
    for size, sets in enumerate(by_size[1:], 1):
        rest = [[stages[cards[:at] + cards[at + 1 :]] for at in range(size)] for cards in sets]
        steps.append((size, [stages[cards] for cards in sets], np.array(sets), np.array(rest)))

    def draw(values: Values, plays: Values) -> None:
        for size, these, turned, rest in steps:
            outcomes = np.minimum(plays[turned, :, rest], values[rest])
            values[these] = (outcomes.sum(1, dtype=np.int16) + size // 2) // size

    return list(map(len, stages)), draw
