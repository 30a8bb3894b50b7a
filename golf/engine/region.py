"""Which states of the columns a forecast has to look at, and with how many turns left."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import Self

import numpy as np
from numpy.typing import NDArray

from golf.engine.deal import Columns
from golf.engine.lattice import Lattice
from golf.engine.rules import RuleSet
from golf.engine.view import View


@dataclass(frozen=True, slots=True)
class Region:
    rules: RuleSet
    columns: Columns
    #: The number of cards in the stock.
    turns: int
    #: By the heights of the columns: the most turns that can be left there, or -1 if unreachable.
    turns_left: NDArray[np.int8]

    @classmethod
    def whole(cls, rules: RuleSet, columns: Columns, turns: int) -> Self:
        return cls(rules, columns, turns, np.full(_shape(columns), turns, np.int8))

    @classmethod
    def ahead_of(cls, views: Sequence[View], columns: Columns) -> Self:
        """What can follow from these views of one turn, whichever unseen rank each turn brings."""
        rules, unseen, shape = views[0].rules, views[0].unseen, _shape(columns)
        # With the columns reversed, a lattice numbers the states as an array does, but backwards.
        lattice = Lattice(rules, columns[::-1])
        by_waste: dict[str, int] = defaultdict(int)
        for view in views:
            state = lattice.size - 1 - int(np.ravel_multi_index(view.heights, shape))
            by_waste[view.waste[0]] |= 1 << state
        stops = 0
        for waste, states in by_waste.items():
            stops |= next(lattice.spread(waste, states))

        first_ranks = [rank for waste in unseen for rank in rules.accepts[waste]]
        turns_left = np.full(prod(shape), -1, np.int8)
        for reached in (stops, *lattice.spread_from([first_ranks] * len(unseen), stops)):
            packed = np.frombuffer(reached.to_bytes(lattice.size // 8 + 1, "little"), np.uint8)
            turns_left += np.unpackbits(packed, count=lattice.size, bitorder="little").view(np.int8)
        return cls(rules, columns, len(unseen), turns_left[::-1].copy().reshape(shape))

    @property
    def wanted(self) -> NDArray[np.bool]:
        """The states whose value is asked for: those in which the next card can be turned."""
        return np.equal(self.turns_left, self.turns)


def _shape(columns: Columns) -> tuple[int, ...]:
    return tuple(len(column) + 1 for column in columns)
