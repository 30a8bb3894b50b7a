"""What it is worth to turn the stock in some states of the columns, by three models of the stock.

Each function returns the values of a region's wanted states, in order. The loops are in
`recurrence.py`, and use integers alone. A state's value is therefore the same on any machine, and
the same in whichever region it was worked out. A clear counts as `clear_worth` strokes better than
its score.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from math import prod
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from golf.engine import recurrence
from golf.engine.cards import RANKS
from golf.engine.deal import COLUMN_HEIGHT, COLUMNS
from golf.engine.recurrence import CERTAIN, FIRST_RING, ORDERS, STOP, STROKE, States
from golf.engine.region import Region

Value = TypeVar("Value", np.int8, np.int16)


def exact_draws(region: Region, unseen: str, clear_worth: int = 0) -> NDArray[np.int16]:
    """The true mean of the best play. It follows every set that the stock can come down to."""
    sizes = range(len(unseen) + 1)
    sets = ["".join(cards) for size in sizes for cards in dict.fromkeys(combinations(unseen, size))]
    stages = {cards: at for at, cards in enumerate(sets)}
    draws = [
        (
            stages[cards],
            RANKS.index(rank),
            CERTAIN * count // len(cards),
            stages[cards.replace(rank, "", 1)],
            rank == cards[-1],
        )
        for cards in sets
        for rank, count in Counter(cards).items()
    ]
    turns = np.array(list(map(len, sets)), np.int16)
    cleared = -STROKE * (turns + clear_worth)
    return _sweep(
        recurrence.sweep_exact, region, np.array(draws, np.uint32).reshape(-1, 5), turns, cleared
    )


def fresh_draws(region: Region, unseen: str, bonus: int, clear_worth: int = 0) -> NDArray[np.int16]:
    """The mean if each turn drew from all the unseen cards, and gained `bonus` percent more."""
    counts = np.array([unseen.count(rank) for rank in RANKS], np.int32)
    chances = counts * CERTAIN * (100 + bonus) // (100 * len(unseen))
    turns = np.arange(len(unseen) + 1, dtype=np.int16)
    return _sweep(recurrence.sweep_fresh, region, chances, turns, -STROKE * (turns + clear_worth))


def known_orders(region: Region, orders: Sequence[str], clear_worth: int = 0) -> NDArray[np.int8]:
    """The best strokes for someone who knows the order: for each state, a value for each order."""
    assert len(orders) == ORDERS
    coming = np.array([list(map(RANKS.index, reversed(order))) for order in orders], np.int8).T
    turns = np.arange(len(coming) + 1, dtype=np.int16)
    cleared = np.repeat(-turns[:, None] - clear_worth, ORDERS, axis=1).astype(np.int8)
    return _sweep(recurrence.sweep_known, region, coming.flatten(), turns, cleared)


def _sweep(
    loops: Callable[..., None],
    region: Region,
    stock: NDArray[np.generic],
    turns: NDArray[np.int16],
    cleared: NDArray[Value],
) -> NDArray[Value]:
    """For each stage, `turns` has the size of the stock and `cleared` the value of a clear."""
    stage_size = cleared[0].size
    states = _states(region, last_stages=(np.bincount(turns).cumsum() - 1) * stage_size)
    rows = np.zeros((states.rings[-1], cleared.size), cleared.dtype)
    rows[STOP] = cleared.ravel()
    values = np.empty((region.wanted.sum(), stage_size), cleared.dtype)
    loops(states, stock, rows, values)
    return values.reshape(-1, *cleared.shape[1:])


def _states(region: Region, last_stages: NDArray[np.intp]) -> States:
    ranks = np.zeros((COLUMNS, COLUMN_HEIGHT), np.intp)
    for at, column in enumerate(region.columns):
        ranks[at, : len(column)] = [RANKS.index(card[0]) for card in column]
    shape = region.turns_left.shape
    strides = [prod(shape[at + 1 :]) for at in range(COLUMNS)]
    plays_on = np.full((len(RANKS), 2), -1, np.intp)
    for at, rank in enumerate(RANKS):
        wastes = [RANKS.index(waste) for waste in RANKS if rank in region.rules.accepts[waste]]
        plays_on[at, : len(wastes)] = wastes
    return States(
        ranks=ranks,
        full_heights=np.array(shape) - 1,
        rings=np.cumsum([FIRST_RING, *(stride + 1 for stride in strides)]),
        plays_on=plays_on,
        turns_left=region.turns_left.ravel(),
        last_stages=last_stages,
    )
