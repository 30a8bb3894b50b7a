"""Values for every state of the columns, worked out from the cleared table upwards with NumPy.

A state is the height of each column, as in `lattice.py`, but here it holds numbers and not one
bit. A play removes one card, so the states with n cards depend only on those with n - 1, and each
such level is computed in a few array operations. Each state has a row of values, one for each
situation that the caller tells apart, such as each number of cards left in the stock.

Values are 16-bit integers, and lower is better. Integers make the result the same on any machine,
and the same for a state whichever larger grid it was computed in.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from math import prod
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from golf.engine.cards import RANKS
from golf.engine.deal import COLUMNS, Columns
from golf.engine.rules import RuleSet

Values = NDArray[np.int16]
Number = TypeVar("Number", np.uint8, np.int64)

#: The value of playing when no card fits, which is worse than any real value.
NO_PLAY = np.iinfo(np.int16).max
#: States are taken in batches of about this many values, which fit the processor's cache.
BATCH_VALUES = 40_000

# The rank that an empty column shows.
_EMPTY = len(RANKS)


@dataclass(frozen=True, slots=True)
class Batch:
    """Some states that have the same number of cards left."""

    cards_left: int
    #: Their indexes in a flattened array of the grid's shape.
    states: NDArray[np.intp]
    #: `plays[rank, state]` is the row of values for playing at least one card on that waste rank.
    plays: Values


class Grid:
    def __init__(self, rules: RuleSet, columns: Columns) -> None:
        #: An array of this shape is indexed by the heights of the columns.
        self.shape = tuple(len(column) + 1 for column in columns)
        self.size = prod(self.shape)
        self._strides = np.array([[prod(self.shape[at + 1 :])] for at in range(len(columns))])
        ranks = [[RANKS.index(card[0]) for card in column] for column in columns]
        self._exposed = _packed([[_EMPTY, *column] for column in ranks])
        self._last_played = _packed([[*column, 0] for column in ranks])
        self._accepted = [list(map(RANKS.index, rules.accepts[rank])) for rank in RANKS]

        cards = _sum_by_state([np.arange(length, dtype=np.uint8) for length in self.shape])
        ends = np.bincount(cards).cumsum()
        #: The states with each number of cards left.
        self.levels = np.split(cards.argsort(kind="stable"), ends[:-1])
        self._place_in_level = np.empty(self.size, np.int32)
        for level in self.levels:
            self._place_in_level[level] = np.arange(len(level))

    def sweep(self, width: int, stop: Callable[[Batch], Values], fewest_cards: int = 0) -> None:
        """Call `stop` on every state, after those that it leads to.

        `stop` returns a row of `width` values for each state: what it is worth to end a run there.
        No run goes on into a state with less than `fewest_cards`.
        """
        columns, batch_size = len(self.shape), BATCH_VALUES // max(width, 8)
        # below[column, state] is the value of having just played that column to reach that state.
        below = np.full((columns, 1, width), NO_PLAY, np.int16)
        for cards_left, level in enumerate(self.levels[fewest_cards:], fewest_cards):
            landed = np.empty((columns, len(level), width), np.int16)
            for start in range(0, len(level), batch_size):
                states = level[start : start + batch_size]
                plays = self._plays(states, below)
                stopping = stop(Batch(cards_left, states, plays))
                going_on = plays.reshape(-1, width).take(_slots(self._last_played, states), axis=0)
                np.minimum(stopping, going_on, out=landed[:, start : start + batch_size])
            below = landed

    def _plays(self, states: NDArray[np.intp], below: Values) -> Values:
        count, width = len(states), below.shape[-1]
        # NumPy reads scattered rows much faster than it writes them. So each column gets a block
        # of rows, for the best of its card and the earlier columns' cards of the same rank, and
        # `latest[rank, state]` points at the last such row. The final row stands for none.
        best = np.empty((len(below) * count + 1, width), np.int16)
        best[-1] = NO_PLAY
        latest = np.full((_EMPTY + 1) * count, len(best) - 1)
        # An empty column gets a clipped, meaningless target, whose value is filed under _EMPTY.
        targets = self._place_in_level.take(states - self._strides, mode="clip")
        for column, slots in enumerate(_slots(self._exposed, states)):
            start, end = column * count, (column + 1) * count
            played = below[column].take(targets[column], axis=0, mode="clip")
            np.minimum(played, best.take(latest[slots], axis=0), out=best[start:end])
            latest[slots] = np.arange(start, end)
        by_rank = [best.take(rows, axis=0) for rows in latest.reshape(-1, count)[:_EMPTY]]
        plays = np.empty((len(RANKS), count, width), np.int16)
        for rank, accepted in enumerate(self._accepted):
            if accepted:
                np.minimum(by_rank[accepted[0]], by_rank[accepted[-1]], out=plays[rank])
            else:
                plays[rank] = NO_PLAY
        return plays


def _packed(by_height: Sequence[Sequence[int]]) -> NDArray[np.int64]:
    """For each state, a byte for each column: the number that goes with its height."""
    shifted = [np.array(each, np.int64) << 8 * column for column, each in enumerate(by_height)]
    return _sum_by_state(shifted).astype("<i8", copy=False)


def _sum_by_state(by_height: Sequence[NDArray[Number]]) -> NDArray[Number]:
    return reduce(lambda later, column: np.add.outer(column, later).ravel(), reversed(by_height))


def _slots(packed_ranks: NDArray[np.int64], states: NDArray[np.intp]) -> NDArray[np.intp]:
    """For each column, where its rank in each state falls in a flat array of [rank, state]."""
    ranks = packed_ranks.take(states).view(np.uint8).reshape(-1, 8).T[:COLUMNS]
    return ranks.astype(np.intp, order="C") * len(states) + np.arange(len(states))
