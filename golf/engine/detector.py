"""Weighing the evidence that a player runs the hint engine, over a series of sealed holes.

The engine gives away next to nothing on nearly every hole. A strong, honest player manages that
on about one hole in ten. Each hole adds roughly the log of that likelihood ratio to a total that
never falls below zero (a CUSUM), so that honest months cannot hide a bad fortnight.
"""

from collections.abc import Sequence
from dataclasses import dataclass

#: A hole is flawless if no more strokes than this were given away.
FLAWLESS_UP_TO = 0.05
#: What a flawless hole adds to the total, and what any other takes off.
FLAWLESS_ADDS, FLAWED_TAKES = 2, 1
#: A total that reaches this flags the player.
THRESHOLD = 15


@dataclass(frozen=True, slots=True)
class Evidence:
    """The stretch of a player's holes that looks worst."""

    weight: int
    holes: range

    @property
    def flags(self) -> bool:
        return self.weight >= THRESHOLD


def is_flawless(given_away: float) -> bool:
    return given_away <= FLAWLESS_UP_TO


def weigh(given_away: Sequence[float]) -> Evidence:
    """The strokes given away are in the order in which the holes were played."""
    worst, total, start = Evidence(0, range(0)), 0, 0
    for end, strokes in enumerate(given_away, 1):
        total += FLAWLESS_ADDS if is_flawless(strokes) else -FLAWED_TAKES
        if total <= 0:
            total, start = 0, end
        elif total > worst.weight:
            worst = Evidence(total, range(start, end))
    return worst
