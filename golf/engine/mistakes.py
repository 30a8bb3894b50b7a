"""What there is to learn from an analysed game: its costly decisions, by theme and as puzzles."""

from dataclasses import dataclass

from golf.engine.analysis import Analysis, Analyst
from golf.engine.puzzles import Puzzle, puzzle_at
from golf.engine.themes import Theme, explain_choice

#: A decision that lost less is within the error of the forecasts.
COSTLY = 0.1
#: More from one game would crowd out the other games'.
PUZZLES_PER_GAME = 3


@dataclass(frozen=True, slots=True)
class Mistake:
    #: The move's place in the line.
    index: int
    cost: float
    theme: Theme | None
    #: The position before the move, if one run was clearly best there.
    puzzle: Puzzle | None


def mistakes_in(analyst: Analyst, line: str, analysis: Analysis) -> list[Mistake]:
    """Costliest first. They need no forecast but those that the analyst made for the analysis."""
    mistakes: list[Mistake] = []
    costly = [decision for decision in analysis.decisions if decision.cost >= COSTLY]
    for decision in sorted(costly, key=lambda decision: -decision.cost):
        view = analyst.start.play(line[: decision.index]).view
        runs = {option.move: option.run for option in analyst.options(view)}
        played = runs[decision.move]
        why = explain_choice(view, runs[decision.best_move], played)
        puzzle = None
        if why and sum(each.puzzle is not None for each in mistakes) < PUZZLES_PER_GAME:
            puzzle = puzzle_at(view, analyst.forecast(view), played)
        mistakes.append(Mistake(decision.index, decision.cost, why.theme if why else None, puzzle))
    return mistakes
