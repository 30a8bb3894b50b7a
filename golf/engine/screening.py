"""The best scores of many orders of one layout's stock, at a small part of the solver's cost each.

A state is how many cards each column has lost. For each order it has sets of turns, a bit a turn:

    ready[state]               = the turns after the first in which the state was reached
    landed[state + card, card] = (ready[state] & the turns whose waste card accepts this one)
                                 | landed[state, each card that accepts this one]

States are visited in counting order, and a column keeps a ring of rows, as in `recurrence.py`.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from golf.engine.cards import RANKS
from golf.engine.deal import COLUMN_HEIGHT, COLUMNS, STOCK_SIZE, Deal
from golf.engine.rules import RuleSet

STATES = (COLUMN_HEIGHT + 1) ** COLUMNS
RING_SIZES = np.array([(COLUMN_HEIGHT + 1) ** at + 1 for at in range(COLUMNS)], np.uint32)
RING_STARTS = np.cumsum([0, *RING_SIZES])
EVERY_TURN = (1 << STOCK_SIZE + 1) - 1

Array = NDArray[Any]


def clearing_scores(
    layout: Deal, rules: RuleSet, stocks: Sequence[Sequence[str]]
) -> list[int | None]:
    """The best score with each stock, or None where the table cannot be cleared."""
    ranks = np.array([[RANKS.index(card[0]) for card in cards[::-1]] for cards in layout.columns])
    accepts = np.array([[rank in rules.accepts[waste] for rank in RANKS] for waste in RANKS])
    wastes = [[RANKS.index(card[0]) for card in (layout.waste, *stock)] for stock in stocks]
    starts = np.einsum("otr,t->ro", accepts[wastes], 1 << np.arange(STOCK_SIZE + 1))
    cleared = _turns_of_a_clear(ranks, accepts, np.ascontiguousarray(starts, np.uint32))
    first_turns = ((turns & -turns).bit_length() - 1 for turns in cleared.tolist())
    return [turn - STOCK_SIZE if turn >= 0 else None for turn in first_turns]


@njit(cache=True, error_model="numpy")
def _turns_of_a_clear(ranks: Array, accepts: Array, starts: Array) -> Array:
    """`starts[rank, order]` is the turns whose waste card accepts that rank."""
    orders = starts.shape[1]
    landed = np.empty((RING_STARTS[-1], orders), np.uint32)
    # Whether any order has a turn in that row. Most rows have none, and are never read.
    is_used = np.zeros(len(landed), np.bool_)
    reached, ready = np.zeros(orders, np.uint32), np.full(orders, EVERY_TURN, np.uint32)
    lost, came_by = np.zeros(COLUMNS, np.intp), np.zeros(COLUMNS, np.uint32)
    for state in range(STATES):
        is_reached = False
        for column in range(COLUMNS):
            # In a ring, the row after this state's was written a whole stride ago.
            row = came_by[column] = _ring_row(column, state + 1)
            if lost[column] and is_used[row]:
                for order in range(orders):
                    reached[order] = landed[row, order] | (reached[order] if is_reached else 0)
                is_reached = True
        if is_reached:
            for order in range(orders):
                # Negating a number flips every bit above its lowest.
                ready[order] = reached[order] ^ -reached[order]

        for column in range(COLUMNS):
            row, found = _ring_row(column, state), np.uint32(0)
            if lost[column] < COLUMN_HEIGHT and (is_reached or not state):
                rank = ranks[column, lost[column]]
                for order in range(orders):
                    landed[row, order] = ready[order] & starts[rank, order]
                    found = np.uint32(found | landed[row, order])
                for other, run in enumerate(came_by):
                    if (
                        lost[other]
                        and is_used[run]
                        and accepts[ranks[other, lost[other] - 1], rank]
                    ):
                        found = np.uint32(1)
                        for order in range(orders):
                            landed[row, order] |= landed[run, order]
            is_used[row] = found

        for column in range(COLUMNS):
            if lost[column] < COLUMN_HEIGHT:
                lost[column] += 1
                break
            lost[column] = 0
    return reached if is_reached else np.zeros_like(reached)


@njit(error_model="numpy")
def _ring_row(column: int, state: int) -> Any:
    return np.uint32(RING_STARTS[column] + np.uint32(state) % RING_SIZES[column])
