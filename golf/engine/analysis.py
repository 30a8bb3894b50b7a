"""Telling skill from luck: each decision is graded by what the player could see."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from golf.engine.advice import Forecast, Option, options
from golf.engine.deal import Deal
from golf.engine.hints import explain
from golf.engine.position import Position, replay
from golf.engine.reasons import Reason
from golf.engine.rules import RuleSet
from golf.engine.view import View

#: Raise this with any change that alters a figure, so that stored analyses are worked out again.
ANALYSIS_VERSION = 2


@dataclass(frozen=True, slots=True)
class Decision:
    """A move that had an alternative."""

    index: int
    move: str
    #: The move itself, if nothing was better.
    best_move: str
    #: The strokes that the move was expected to lose.
    cost: float
    #: What speaks for the better move, if there was one.
    why: Reason | None

    @property
    def reason(self) -> str:
        return str(self.why or "")


@dataclass(frozen=True, slots=True)
class Analysis:
    """For a finished line, strokes = expected + given_away + luck."""

    #: The mean strokes of the best play on this layout, without seeing the stock.
    expected: float
    given_away: float
    luck: float
    decisions: tuple[Decision, ...]
    #: `outlook[i]` is the strokes to be expected from the best play after `i` moves.
    outlook: tuple[float, ...]


def analyse(deal: Deal, rules: RuleSet, line: str) -> Analysis:
    return Analyst(deal, rules).analyse(line)


class Analyst:
    """Analyses any number of lines on one deal, and shares the work among them.

    Nearly all of the work is one forecast for each turn of the stock. The first covers only the
    positions at hand. If others come, the hole is a shared one, so the next covers every position
    of that turn with no taller column, and is replaced only when one comes that has.
    A line's analysis is the same whichever lines came before it.
    """

    def __init__(self, deal: Deal, rules: RuleSet) -> None:
        self.start = replay(deal, rules)
        #: By the number of unseen cards.
        self._forecasts: dict[int, Forecast] = {}

    def analyse(self, line: str) -> Analysis:
        positions = self._positions(line)
        decisions, outlook = [], []
        for index, (position, move) in enumerate(zip(positions, line, strict=False)):
            view = position.view
            best, *others = self.options(view)
            outlook.append(best.value)
            if others:
                chosen = next(each for each in (best, *others) if each.move == move)
                if cost := round(chosen.value - best.value, 2):
                    why = explain(view, best.run)
                    decisions.append(Decision(index, move, best.move, cost, why))
                else:
                    decisions.append(Decision(index, move, move, 0.0, None))
        end = positions[-1]
        outlook.append(float(end.strokes) if end.is_over else self.options(end.view)[0].value)
        given_away = round(sum((decision.cost for decision in decisions), 0.0), 2)
        luck = round(outlook[-1] - outlook[0] - given_away, 2) or 0.0
        return Analysis(outlook[0], given_away, luck, tuple(decisions), tuple(outlook))

    def analyse_all(self, lines: Sequence[str]) -> list[Analysis]:
        """Quicker than one at a time, since no forecast is made twice."""
        self.prepare(position.view for line in lines for position in self._positions(line)[:-1])
        return list(map(self.analyse, lines))

    def options(self, view: View) -> list[Option]:
        """The legal moves in a position of this deal, best first."""
        return options(view, self.forecast(view))

    def forecast(self, view: View) -> Forecast:
        """One that covers a position of this deal."""
        self.prepare([view])
        return self._forecasts[len(view.unseen)]

    def prepare(self, views: Iterable[View]) -> None:
        """Make the forecasts cover these positions of this deal."""
        needed = defaultdict(list)
        for view in views:
            forecast = self._forecasts.get(len(view.unseen))
            if not (forecast and forecast.covers(view)):
                needed[len(view.unseen)].append(view)
        for turn, uncovered in needed.items():
            if earlier := self._forecasts.get(turn):
                self._forecasts[turn] = Forecast(earlier.widest, *uncovered, everywhere=True)
            else:
                self._forecasts[turn] = Forecast(*uncovered)

    def _positions(self, line: str) -> list[Position]:
        return list(accumulate(line, Position.play, initial=self.start))
