"""Rating each legal move without seeing the stock.

A move is as good as the best place where the run that it starts can stop.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from golf.engine.line import COLUMN_MOVES, TURN
from golf.engine.recent import RecentTables
from golf.engine.view import View

Heights = tuple[int, ...]
#: What it is worth to stop playing cards at these heights of the columns. Lower is better.
Stopping = Callable[[Heights], float]


@dataclass(frozen=True, slots=True)
class Option:
    value: float
    #: The cards to play before turning the stock, which may be none.
    run: str

    @property
    def move(self) -> str:
        return self.run[:1] or TURN


def options(view: View, stopping: Stopping) -> list[Option]:
    """An option for each legal move, best first. A tie goes to the longer run, then to the left."""
    accepts, columns = view.rules.accepts, view.columns

    def plays(heights: Heights, waste: str) -> list[Option]:
        found = []
        for index, height in enumerate(heights):
            if height and (rank := columns[index][height - 1][0]) in accepts[waste]:
                rest = best((*heights[:index], height - 1, *heights[index + 1 :]), rank)
                found.append(Option(rest.value, COLUMN_MOVES[index] + rest.run))
        return found

    @cache
    def best(heights: Heights, waste: str) -> Option:
        return min([*plays(heights, waste), Option(stopping(heights), "")], key=_preference)

    found = plays(view.heights, view.waste[0])
    if TURN in view.legal_moves:
        found.append(Option(stopping(view.heights), ""))
    return sorted(found, key=_preference)


def strokes_forecast(view: View) -> Stopping:
    """The expected strokes, for this view and any other with the same stock and fewer cards."""
    # NumPy is loaded here, so that importing the engine stays quick and a web process small.
    from golf.engine.expectation import STROKE, expected_strokes

    table = expected_strokes(view.rules, view.columns, view.unseen)
    return lambda heights: table.item(heights) / STROKE


# Each takes up to half a megabyte.
_forecasts = RecentTables(strokes_forecast, size=32)


def best_run(view: View) -> Option:
    """The best option for strokes, in a hole that is not over."""
    return options(view, _forecasts.table_for(view))[0]


def _preference(option: Option) -> tuple[float, int]:
    return option.value, -len(option.run)
