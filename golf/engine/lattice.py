"""Exact search over every state of the columns at once.

Cards only leave columns, so a state is how many each column has lost. Read those counts as the
digits of a number and there are at most 6^7 = 279,936 states: a *set* of states fits one Python
integer, a bit each. With two columns of two cards:

    bit              8 7 6 5 4 3 2 1 0
    lost by first    2 1 0 2 1 0 2 1 0     stride 1
    lost by second   2 2 2 1 1 1 0 0 0     stride 3
    mask             0 0 0 1 1 1 0 0 0     where the second column shows its second card

Playing a card from every state that exposes it is `(states & mask) << stride`. Turning the stock
is always allowed, so what was reached before a turn is still reached after it. For each waste
card in order we start from all that has been reached, and spread runs from rank to rank until
nothing new appears. The top bit is the clear.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from operator import or_

from golf.engine.cards import RANKS
from golf.engine.rules import RuleSet


class Lattice:
    """The states of some columns. Build it once to search many orders of the stock."""

    def __init__(self, rules: RuleSet, columns: Sequence[Sequence[str]]) -> None:
        self.accepts = rules.accepts
        self.heights = [len(column) for column in columns]
        self.strides: list[int] = []
        self.size = 1
        for height in self.heights:
            self.strides.append(self.size)
            self.size *= height + 1
        self._plays: dict[str, list[tuple[int, int]]] = {rank: [] for rank in RANKS}
        for column, stride in zip(columns, self.strides, strict=True):
            untouched = _repeat((1 << stride) - 1, stride * (len(column) + 1), self.size)
            masks: dict[str, int] = {}
            for lost, card in enumerate(reversed(column)):
                masks[card[0]] = masks.get(card[0], 0) | untouched << lost * stride
            for rank, mask in masks.items():
                self._plays[rank].append((mask, stride))

    def search(self, wastes: str, start: int = 1) -> Iterator[int]:
        """As `spread`, but stopping at a clear."""
        for reached in self.spread(wastes, start):
            yield reached
            if self.clears(reached):
                return

    def spread(self, wastes: str, start: int = 1) -> Iterator[int]:
        """The states reached by the end of each waste rank's turn."""
        return self.spread_from(map(self.accepts.__getitem__, wastes), start)

    def spread_from(self, turns: Iterable[Iterable[str]], start: int) -> Iterator[int]:
        """As `spread`, given for each turn the ranks that can start its run."""
        accepts, plays = self.accepts, self._plays
        reached = start
        tried = dict.fromkeys(RANKS, 0)
        for first_ranks in turns:
            waiting = dict.fromkeys(first_ranks, reached)
            while waiting:
                rank = next(iter(waiting))
                before = tried[rank]
                tried[rank] = after = before | waiting.pop(rank)
                fresh = after ^ before
                landed = 0
                for mask, stride in plays[rank]:
                    if exposed := fresh & mask:
                        landed = landed | exposed << stride if landed else exposed << stride
                if landed:
                    reached |= landed
                    for follower in accepts[rank]:
                        waiting[follower] = (
                            waiting[follower] | landed if follower in waiting else landed
                        )
            yield reached

    def run_ends(self, waste: str, start: int) -> Iterator[int]:
        """Where a run on `waste` from any of `start` can be after no cards, one, two and so on."""
        by_top_rank = {waste: start}
        while by_top_rank:
            yield reduce(or_, by_top_rank.values())
            waiting: dict[str, int] = {}
            for top, states in by_top_rank.items():
                for rank in self.accepts[top]:
                    waiting[rank] = waiting.get(rank, 0) | states
            by_top_rank = {}
            for rank, states in waiting.items():
                for mask, stride in self._plays[rank]:
                    if exposed := states & mask:
                        by_top_rank[rank] = by_top_rank.get(rank, 0) | exposed << stride

    def best_strokes(self, wastes: str) -> int:
        """The best score when these ranks top the waste in turn, the first without a turn."""
        for stock_used, reached in enumerate(self.search(wastes)):
            if self.clears(reached):
                return stock_used + 1 - len(wastes)
        return self.fewest_cards(reached)[0]

    def clears(self, states: int) -> bool:
        return states.bit_length() == self.size

    def fewest_cards(self, states: int) -> tuple[int, int]:
        """The fewest cards left in any of these states, and one state that has so few."""
        if self.clears(states):
            return 0, self.size - 1
        return next(
            (cards_left, found.bit_length() - 1)
            for cards_left, level in enumerate(self.levels)
            if (found := states & level)
        )

    @cached_property
    def levels(self) -> list[int]:
        """For each number of cards left, the states that have it."""
        levels = [1]
        for height, stride in zip(self.heights, self.strides, strict=True):
            # Each pass moves the states so far one card down this column, and adds its top row.
            grown = levels
            for _ in range(height):
                moved = [level << stride for level in grown] + [0]
                for cards_left, level in enumerate(levels, len(moved) - len(levels)):
                    moved[cards_left] |= level
                grown = moved
            levels = grown
        return levels


def _repeat(pattern: int, period: int, size: int) -> int:
    """`pattern` every `period` bits, over `size` bits."""
    while period < size:
        pattern |= pattern << period
        period *= 2
    return pattern & (1 << size) - 1
