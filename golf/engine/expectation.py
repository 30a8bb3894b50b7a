"""The mean strokes of the best play from a state, for someone who cannot see the stock.

Near the end the figure is exact. Before that the stock can come down to too many sets of cards, so
it is estimated in two ways that err differently. Fresh draws hide the order, but can repeat a card
or never bring one. Sampled orders bring each card once, but are played as if they were known. The
mean of the two chooses better moves than either, in positions small enough to check exactly.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from math import inf, prod

import numpy as np
from numpy.typing import NDArray

from golf.engine.recurrence import ORDERS, STROKE
from golf.engine.region import Region
from golf.engine.sweep import exact_draws, fresh_draws, known_orders

#: The most sets of stock cards to work out exactly. Eight cards always fit, and nine usually do.
MAX_EXACT_SETS = 384
#: With more cards in the stock than this, sampled orders would make a hint too slow.
MAX_SAMPLED_CARDS = 13
#: Fresh draws undervalue a real stock, so each draw's mean gain is raised by this percentage. It
#: was fitted so that luck averages zero, and matters less where more cards fit.
BONUS = {"standard": 28, "queen_on_king": 25, "around_the_corner": 20}

_UNKNOWN = np.iinfo(np.int16).min


def expected_strokes(
    region: Region, unseen: str, clear_worth: int
) -> Callable[[tuple[int, ...]], float]:
    """What it is worth to turn the stock, or to end the hole, by the heights of the columns.

    It is minus infinity in a state that the region does not want.
    """
    table = np.full(region.turns_left.shape, _UNKNOWN, np.int16)
    table[region.wanted] = _hundredths(region, unseen, clear_worth)
    return lambda heights: -inf if (value := table.item(heights)) == _UNKNOWN else value / STROKE


def _hundredths(region: Region, unseen: str, clear_worth: int) -> NDArray[np.integer]:
    if prod(count + 1 for count in Counter(unseen).values()) <= MAX_EXACT_SETS:
        return exact_draws(region, unseen, clear_worth)
    fresh = fresh_draws(region, unseen, BONUS[region.rules.name], clear_worth)
    if len(unseen) > MAX_SAMPLED_CARDS:
        return fresh
    by_order = known_orders(region, list(islice(_orders(unseen), ORDERS)), clear_worth)
    totals: NDArray[np.int32] = by_order.sum(1, dtype=np.int32)
    return (STROKE * totals // ORDERS + fresh + 1) // 2


def _orders(unseen: str) -> Iterator[str]:
    """The same orders for the same cards, in blocks that put each card in each place once."""
    rng, size = random.Random(unseen), len(unseen)

    def shuffled() -> list[int]:
        # Python promises to repeat the sequence of `random()`, but not that of `shuffle()`.
        return sorted(range(size), key=lambda _: rng.random())

    while True:
        cards, offsets = shuffled(), shuffled()
        for row in range(size):
            yield "".join(unseen[cards[(row + offset) % size]] for offset in offsets)
