"""The inner loops of the forecasts, which Numba compiles. `sweep.py` prepares their arguments.

A state is the height of each column, and a stage is what is left of the stock. Lower is better in:

    play[state, waste]    = the least landed[state less that card, column], over the cards that fit
    stop[state]           = what it is worth to turn the stock, by one of the three models below
    landed[state, column] = min(stop[state], play[state, the card just played from that column])

Each of these is a row, with a value for every stage. States are visited in counting order, with
the last column as the lowest digit, so each comes after all that a play can lead to. A row of
`landed` is read once, by the state with that card put back, which comes the column's stride later.
So a column keeps only a ring of that many rows, and one more.

A state that takes several turns to reach needs only the stages with that many fewer cards in the
stock. The rest of its rows hold stale values, which nothing that is asked about depends on.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from golf.engine.cards import RANKS
from golf.engine.deal import COLUMNS

#: Means are in hundredths of a stroke.
STROKE = 100
#: Chances are in 65,536ths.
CERTAIN = 1 << 16
#: How many orders of the stock are solved at once.
ORDERS = 32
#: The numbers of the rows: the state's own, a spare one for each waste rank, and then the rings.
STOP, FIRST_SPARE, FIRST_RING = 0, 1, 1 + len(RANKS)

Array = NDArray[Any]


class States(NamedTuple):
    #: `ranks[column, height]` is the card at that height, from the bottom.
    ranks: Array
    full_heights: Array
    #: A column's ring is the rows from `rings[column]` up to `rings[column + 1]`.
    rings: Array
    #: For each rank, the two waste ranks that it plays on, with -1 for one that it lacks.
    plays_on: Array
    #: For each state, the most turns that can be left there, or -1 if it cannot be reached.
    turns_left: Array
    #: For each number of turns left, where its last stage begins in a row.
    last_stages: Array


@njit(inline="always")
def _sweep(
    states: States, turn: Callable[..., None], stock: Array, rows: Array, out: Array
) -> None:
    """Fill `out` with the last stage of each state that can have the whole stock left.

    The first state is the cleared table, whose row the caller has put in `rows[STOP]`.
    """
    ranks, full_heights, rings, plays_on, turns_left, last_stages = states
    heights = np.zeros(COLUMNS, np.intp)
    # For each waste rank, the number of its row. Where nothing fits, the run has to stop.
    # An unsigned index is quicker, since it cannot count from the end.
    play = np.empty(len(RANKS), np.uint32)
    found = 0
    for state, turns in enumerate(turns_left):
        if turns >= 0:
            last = last_stages[turns]
            width = min(last + out.shape[1], last_stages[-1])

            play[:] = STOP
            for column, height in enumerate(heights):
                if height:
                    # In a ring, the row after this state's was written a whole stride ago.
                    landed = _ring_row(rings, column, state + 1)
                    for side in range(2):
                        waste = plays_on[ranks[column, height - 1], side]
                        if waste < 0:
                            continue
                        if play[waste] == STOP:
                            play[waste] = landed
                        else:
                            _lower_of(rows, FIRST_SPARE + waste, play[waste], landed, width)
                            play[waste] = FIRST_SPARE + waste

            if state:
                turn(rows, play, stock, heights.sum(), last)

            for column, height in enumerate(heights):
                if height < full_heights[column]:
                    landed = _ring_row(rings, column, state)
                    _lower_of(rows, landed, STOP, play[ranks[column, height]], width)

            if turns == len(last_stages) - 1:
                for at in range(out.shape[1]):
                    out[found, at] = rows[STOP, last + at]
                found += 1

        for column in range(COLUMNS - 1, -1, -1):
            if heights[column] < full_heights[column]:
                heights[column] += 1
                break
            heights[column] = 0


@njit(error_model="numpy")
def _ring_row(rings: Array, column: int, state: int) -> Any:
    start, end = rings[column], rings[column + 1]
    return np.uint32(start + np.uint32(state) % np.uint32(end - start))


@njit()
def _lower_of(rows: Array, to: int, one: int, other: int, width: int) -> None:
    for at in range(width):
        rows[to, at] = min(rows[one, at], rows[other, at])


@njit()
def _turn_fresh(rows: Array, play: Array, chances: Array, cards: int, last: int) -> None:
    """A stage is a number of turns. One more adds each rank's gain, times its chance."""
    stop = rows[STOP, 0] = STROKE * cards
    for stage in range(last):
        gain = 0
        for rank in range(len(RANKS)):
            gain += chances[rank] * min(rows[play[rank], stage] - stop, 0)
        stop += (gain + CERTAIN // 2) // CERTAIN
        rows[STOP, stage + 1] = stop


@njit()
def _turn_exact(rows: Array, play: Array, draws: Array, cards: int, last: int) -> None:
    """A stage is a set of cards, and its value is the mean over the draws from it."""
    rows[STOP, 0] = STROKE * cards
    total = 0
    for at in range(len(draws)):
        stage, rank, chance, rest = draws[at, 0], draws[at, 1], draws[at, 2], draws[at, 3]
        if stage > last:
            break
        total += chance * min(rows[STOP, rest], rows[play[rank], rest])
        if draws[at, 4]:
            rows[STOP, stage] = (total + CERTAIN // 2) // CERTAIN
            total = 0


@njit()
def _turn_known(rows: Array, play: Array, coming: Array, cards: int, last: int) -> None:
    """A stage is a number of turns, with a value for each order. `coming` has its next rank."""
    for at in range(last + ORDERS):
        rows[STOP, at] = cards
    for rank in range(len(RANKS)):
        row = play[rank]
        if row != STOP:
            for at in range(last):
                played, stop = rows[row, at], rows[STOP, at + ORDERS]
                rows[STOP, at + ORDERS] = played if coming[at] == rank else stop
    for at in range(last):
        rows[STOP, at + ORDERS] = min(rows[STOP, at + ORDERS], rows[STOP, at])


@njit(cache=True)
def sweep_fresh(states: States, chances: Array, rows: Array, out: Array) -> None:
    _sweep(states, _turn_fresh, chances, rows, out)


@njit(cache=True)
def sweep_exact(states: States, draws: Array, rows: Array, out: Array) -> None:
    _sweep(states, _turn_exact, draws, rows, out)


@njit(cache=True)
def sweep_known(states: States, coming: Array, rows: Array, out: Array) -> None:
    _sweep(states, _turn_known, coming, rows, out)
