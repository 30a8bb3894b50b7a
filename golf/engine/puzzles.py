"""A puzzle: a position with one clearly best run. It holds all that marking an answer needs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from golf.engine.advice import Forecast, Heights, Stopping
from golf.engine.endings import after_run, can_go_on, endings
from golf.engine.line import TURN
from golf.engine.position import Position
from golf.engine.reasons import Reason
from golf.engine.rules import RULE_SETS
from golf.engine.themes import Theme, explain_choice
from golf.engine.view import View

#: Every other ending is expected to lose at least this many strokes.
CLEAR_MARGIN = 0.5
#: With up to this many cards in the stock, a forecast is exact but for its rounding.
EXACT_STOCK = 8
#: What a forecast has to show for the true margin to be clear.
EXACT_MARGIN, ESTIMATED_MARGIN = CLEAR_MARGIN + 0.05, 1.0
#: With more cards in the stock, the estimates are too rough to call any answer wrong.
MAX_STOCK = 12
#: Nobody could weigh more, and each is stored.
MAX_ENDINGS = 60


@dataclass(frozen=True, slots=True)
class Puzzle:
    view: View
    best_moves: str
    #: For each ending, the strokes that it is expected to lose against the best.
    costs: Mapping[Heights, float]
    theme: Theme
    reason: Reason

    def cost_of(self, run: str) -> float:
        """Zero for the best run, or any that leaves the same columns. Raises IllegalMove."""
        if TURN in run:
            raise ValueError("A run has no turn of the stock.")
        view = self.view
        end = Position(view.rules, view.columns, view.waste, stock=()).play(run)
        return self.costs[end.view.heights]

    def to_json(self) -> dict[str, Any]:
        view = self.view
        return {
            "rules": view.rules.name,
            "columns": [" ".join(column) for column in view.columns],
            "waste": view.waste,
            "unseen": view.unseen,
            "best_moves": self.best_moves,
            "costs": {"".join(map(str, end)): cost for end, cost in self.costs.items()},
            "theme": self.theme.value,
            "reason": [self.reason.code, dict(self.reason.values)],
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        columns = tuple(tuple(column.split()) for column in stored["columns"])
        return cls(
            View(RULE_SETS[stored["rules"]], columns, stored["waste"], stored["unseen"]),
            stored["best_moves"],
            {tuple(map(int, end)): cost for end, cost in stored["costs"].items()},
            Theme(stored["theme"]),
            Reason(*stored["reason"]),
        )


def puzzle_at(view: View, value: Stopping | None = None, rival: str | None = None) -> Puzzle | None:
    """None unless one run is clearly best, and a theme says why it beats the `rival` run.

    By default the rival is the run that would tempt a player most. `value` is a forecast that
    covers the view, if there is one already.
    """
    if len(view.unseen) > MAX_STOCK or not 1 < len(runs := endings(view)) <= MAX_ENDINGS:
        return None
    value = value or Forecast(view)
    best, second, *_ = ranked = sorted(runs, key=value)
    costs = {end: round(value(end) - value(best), 2) for end in runs}
    if costs[second] < (EXACT_MARGIN if len(view.unseen) <= EXACT_STOCK else ESTIMATED_MARGIN):
        return None
    if rival is None:
        rival = _most_tempting(view, [runs[end] for end in ranked[1:]])
    if rival is None or not (why := explain_choice(view, runs[best], rival)):
        return None
    return Puzzle(view, runs[best], costs, why.theme, why.reason)


def _most_tempting(view: View, wrong_runs: list[str]) -> str | None:
    """The longest that goes on while cards play. With none, there is nothing to puzzle over."""
    played_out = [run for run in wrong_runs if not can_go_on(after_run(view, run))]
    return max(played_out, key=len, default=None)
