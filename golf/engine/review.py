"""Where a hole got away: the best score still attainable after each move."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

from golf.engine.deal import Deal
from golf.engine.position import Position, replay
from golf.engine.rules import RuleSet
from golf.engine.solver import best_strokes, solve


@dataclass(frozen=True, slots=True)
class Review:
    best_strokes: int
    best_moves: str
    #: `attainable[i]` is the best score still possible after `i` moves.
    attainable: tuple[int, ...]
    #: The index of the move that gave up the clear, or None.
    lost_at: int | None


def review(deal: Deal, rules: RuleSet, line: str) -> Review:
    positions = list(accumulate(line, Position.play, initial=replay(deal, rules)))
    best = solve(deal, rules)
    attainable = [best.best_score] * len(positions)
    attainable[-1] = best_strokes(positions[-1])

    # No move improves what is attainable, so a stretch with equal ends needs no solving.
    def fill(first: int, last: int) -> None:
        if attainable[first] == attainable[last]:
            attainable[first:last] = [attainable[first]] * (last - first)
        elif last - first > 1:
            middle = (first + last + 1) // 2
            attainable[middle] = best_strokes(positions[middle])
            fill(first, middle)
            fill(middle, last)

    fill(0, len(line))
    steps = enumerate(pairwise(attainable))
    lost_at = next((index for index, (before, after) in steps if before <= 0 < after), None)
    return Review(best.best_score, best.moves, tuple(attainable), lost_at)
