"""Weighing the evidence that a player knew the stock, over a series of sealed holes.

Someone who knows it reaches the best score by moves that looked bad. An honest player does that
on up to one winnable hole in twenty, and a peeker on four in five. Each hole adds the log of such
a likelihood ratio to a total that never falls below zero (a CUSUM), so that honest months cannot
hide a bad week.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

#: The best score is suspicious if more than this was given away on the way to it.
SUSPICIOUS_COST = 0.5
#: A total that reaches this flags the player.
THRESHOLD = 15


class Sign(StrEnum):
    SUSPICIOUS = "the best score, by moves that looked bad"
    SOUND = "the best score, by sound moves"
    MISSED = "not the best score"


#: What each sign adds, for a player who peeks on every hole, and for one who does on one in three.
HABITS: Sequence[Mapping[Sign, float]] = (
    {Sign.SUSPICIOUS: 3.0, Sign.SOUND: 0.0, Sign.MISSED: -3.0},
    {Sign.SUSPICIOUS: 2.0, Sign.SOUND: -0.3, Sign.MISSED: -0.3},
)


@dataclass(frozen=True, slots=True)
class Evidence:
    """The stretch of a player's holes that looks worst."""

    weight: float
    holes: range

    @property
    def flags(self) -> bool:
        return self.weight >= THRESHOLD


def sign_of(strokes: int, best_strokes: int, given_away: float) -> Sign:
    if strokes > best_strokes:
        return Sign.MISSED
    return Sign.SUSPICIOUS if given_away > SUSPICIOUS_COST else Sign.SOUND


def weigh(signs: Sequence[Sign]) -> Evidence:
    """`signs` are in the order in which the holes were played."""
    worst = Evidence(0.0, range(0))
    for weights in HABITS:
        total, start = 0.0, 0
        for end, sign in enumerate(signs, 1):
            total += weights[sign]
            if total <= 0:
                total, start = 0.0, end
            elif round(total, 1) > worst.weight:
                worst = Evidence(round(total, 1), range(start, end))
    return worst
