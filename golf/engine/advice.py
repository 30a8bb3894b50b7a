"""Rating each legal move without seeing the stock.

A move is as good as the best place where the run that it starts can stop.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from math import inf

from golf.engine.line import COLUMN_MOVES, TURN
from golf.engine.recent import RecentTables
from golf.engine.view import View

#: Hints count a clear as this many strokes better than its score. Most deals that people play are
#: known to be winnable, so a clear is likelier than the cards in sight suggest.
CLEAR_WORTH = 2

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


class Forecast:
    """The strokes to expect from turning the stock, for some views of one turn of one hole.

    It covers those views and any that their runs lead to. With `everywhere`, which takes several
    times as long, it covers every view of that turn that has no taller column. A clear counts as
    `clear_worth` strokes better than its score.
    """

    def __init__(self, *views: View, everywhere: bool = False, clear_worth: int = 0) -> None:
        # These load NumPy and Numba, so importing them here keeps a web process small and quick.
        from golf.engine.expectation import MAX_SAMPLED_CARDS, expected_strokes
        from golf.engine.region import Region

        columns = tuple(map(max, zip(*(view.columns for view in views), strict=True)))
        #: Has the tallest of each column.
        self.widest = widest = replace(views[0], columns=columns)
        # In the first turns most states can be reached, and finding which would cost more.
        self._everywhere = everywhere or len(widest.unseen) > MAX_SAMPLED_CARDS
        if self._everywhere:
            region = Region.whole(widest.rules, columns, len(widest.unseen))
        else:
            region = Region.ahead_of(views, columns)
        self._strokes = expected_strokes(region, widest.unseen, clear_worth)

    def covers(self, view: View) -> bool:
        widest = self.widest
        return (
            (view.rules, view.unseen) == (widest.rules, widest.unseen)
            and view.is_within(widest.columns)
            and (self._everywhere or self._has_every_stop(view))
        )

    def __call__(self, heights: Heights) -> float:
        return self._strokes(heights)

    def _has_every_stop(self, view: View) -> bool:
        # A stop that was not worked out is minus infinity, so it would be the best one.
        return all(option.value > -inf for option in options(view, self))


# Each takes up to half a megabyte.
_forecasts = RecentTables(partial(Forecast, clear_worth=CLEAR_WORTH), size=32)


def best_run(view: View) -> Option:
    """What a hint advises for strokes, in a hole that is not over."""
    return options(view, _forecasts.table_for(view))[0]


def _preference(option: Option) -> tuple[float, int]:
    return option.value, -len(option.run)
