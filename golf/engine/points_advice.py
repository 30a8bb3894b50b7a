"""Playing for points without seeing the stock: when to take the long run, and how to prepare it.

Most of a good score is one run. At each turn a player can take the longest run that the card
starts, or play a few cards to prepare a longer one and wait. This weighs the two, for every state
within a few cards of the present one and every number of turns left.
"""

import numpy as np

from golf.engine.advice import Heights, Option, options
from golf.engine.cards import RANKS
from golf.engine.deal import COLUMN_CARDS, Columns
from golf.engine.grid import NO_PLAY, Batch, Grid, Values
from golf.engine.position import POINTS_PER_CARD, POINTS_PER_RUN_SQUARED
from golf.engine.recent import RecentTables
from golf.engine.rules import RuleSet
from golf.engine.view import View

#: The most states to prepare a run in. From the deal that is six cards deep.
MAX_STATES = 2_000
#: A cautious guess: after the long run, each turn removes one part in this many of what is left.
TURNS_TO_CLEAR = 20

Numbers = int | Values


class PointsPlanner:
    """Advises on any position with these columns or fewer cards, and gives it the same advice."""

    def __init__(self, rules: RuleSet, columns: Columns) -> None:
        self._rules, self._columns = rules, columns
        grid = Grid(rules, columns)
        lengths = np.empty((len(RANKS), grid.size), np.int8)

        def stop(batch: Batch) -> Values:
            lengths[:, batch.states] = np.maximum(batch.cards_left - batch.plays[..., 0], 0)
            return np.full((len(batch.states), 1), batch.cards_left, np.int16)

        grid.sweep(1, stop)
        #: The length of the longest run, by the rank on the waste and the heights of the columns.
        self._longest = lengths.reshape(-1, *grid.shape)

    def covers(self, view: View) -> bool:
        return view.rules == self._rules and view.is_within(self._columns)

    def best_run(self, view: View, run: int, longest_run: int) -> Option:
        """`run` cards have been played since the last turn. The value is minus the points."""
        cards_now, turns = sum(view.heights), len(view.unseen)
        waiting = self._waiting(view, longest_run)

        def stopping(heights: Heights) -> float:
            cards_left = sum(heights)
            taken = _value(cards_left, max(longest_run, run + cards_now - cards_left), turns)
            return min(float(taken), float(waiting.item(heights)))

        return options(view, stopping)[0]

    def _waiting(self, view: View, longest_run: int) -> Values:
        """The value of turning the stock in each state nearby, and NO_PLAY in the others."""
        grid, turns = Grid(view.rules, view.columns), len(view.unseen)
        table = np.full(grid.size, NO_PLAY, np.int16)
        ranks = np.array([RANKS.index(rank) for rank in view.unseen], np.intp)[:, None]
        turns_left = np.arange(turns, dtype=np.int16)[:, None, None]

        def stop(batch: Batch) -> Values:
            lengths = self._longest[ranks, *np.unravel_index(batch.states, grid.shape)].astype(
                np.int16
            )
            taken = _value(batch.cards_left - lengths, np.maximum(lengths, longest_run), turns_left)
            played = np.minimum(taken, batch.plays[ranks[:, 0], :, :turns].transpose(2, 0, 1))
            values = np.empty((turns + 1, len(batch.states)), np.int16)
            values[0] = _value(batch.cards_left, longest_run, 0)
            for turn, outcomes in enumerate(played):
                values[turn + 1] = np.minimum(outcomes, values[turn]).sum(0) // turns
            table[batch.states] = values[turns]
            return values.T

        states_so_far = np.cumsum([len(level) for level in reversed(grid.levels)])
        grid.sweep(turns + 1, stop, fewest_cards=int((states_so_far > MAX_STATES).sum()))
        return table.reshape(grid.shape)


# Each takes up to four megabytes.
_planners = RecentTables(lambda view: PointsPlanner(view.rules, view.columns), size=6)


def best_run_for_points(view: View, run: int, longest_run: int) -> Option:
    # A planner does not depend on the stock, so one serves a whole game.
    return _planners.table_for(view).best_run(view, run, longest_run)


def _value(cards_left: Numbers, longest_run: Numbers, turns: Numbers) -> Numbers:
    """Minus the points to expect if no longer run comes."""
    lost = POINTS_PER_CARD * cards_left * (TURNS_TO_CLEAR - turns) // TURNS_TO_CLEAR
    return lost - POINTS_PER_CARD * COLUMN_CARDS - POINTS_PER_RUN_SQUARED * longest_run**2
