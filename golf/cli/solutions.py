"""What `golf solve` finds out about one board."""

from dataclasses import dataclass
from typing import Self

from golf.engine import Deal, PointsSolution, RuleSet, Solution, solve, solve_points


@dataclass(frozen=True, slots=True)
class Solved:
    """`best_score`, `unit` and `moves` are for points if those were asked for."""

    strokes: Solution
    points: PointsSolution | None

    @classmethod
    def of(cls, deal: Deal, rules: RuleSet, points: bool) -> Self:
        return cls(solve(deal, rules), solve_points(deal, rules) if points else None)

    @property
    def best_score(self) -> int:
        return self.points.best_points if self.points else self.strokes.best_score

    @property
    def unit(self) -> str:
        return "point" if self.points else "stroke"

    @property
    def moves(self) -> str:
        return (self.points or self.strokes).moves

    def as_json(self) -> dict[str, object]:
        row = {
            "winnable": self.strokes.winnable,
            "best_score": self.strokes.best_score,
            "moves": self.strokes.moves,
        }
        if self.points:
            row |= {"best_points": self.points.best_points, "best_points_moves": self.points.moves}
        return row
