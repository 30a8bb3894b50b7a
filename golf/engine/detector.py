"""Weighing the evidence that a player runs the hint engine, over a series of sealed holes.

The engine gives away next to nothing on nearly every hole. A strong, honest player manages that
on about one hole in five. Each hole adds roughly the log of its likelihood ratio to a total that
never falls below zero (a CUSUM), so that honest months cannot hide a bad fortnight.
"""

from collections.abc import Sequence
from dataclasses import dataclass

#: A hole is suspicious if no more strokes than this were given away, and flawless if none were.
SUSPICIOUS_UP_TO = 0.1
#: What a hole adds to the total.
FLAWLESS, SUSPICIOUS, ORDINARY = 3, 1, -2
#: A total that reaches this flags the player.
THRESHOLD = 22


@dataclass(frozen=True, slots=True)
class Evidence:
    """The stretch of a player's holes that looks worst."""

    weight: int
    holes: range

    @property
    def flags(self) -> bool:
        return self.weight >= THRESHOLD


def is_suspicious(given_away: float) -> bool:
    return given_away <= SUSPICIOUS_UP_TO


def _weight(given_away: float) -> int:
    if not is_suspicious(given_away):
        return ORDINARY
    return SUSPICIOUS if given_away else FLAWLESS


def weigh(given_away: Sequence[float]) -> Evidence:
    """The strokes given away are in the order in which the holes were played."""
    worst, total, start = Evidence(0, range(0)), 0, 0
    for end, strokes in enumerate(given_away, 1):
        total += _weight(strokes)
        if total <= 0:
            total, start = 0, end
        elif total > worst.weight:
            worst = Evidence(total, range(start, end))
    return worst
