"""Consecutive days with a finished daily game, whatever its score."""

from dataclasses import dataclass
from datetime import date

from accounts.models import Player
from daily.holes import opened_hole
from daily.models import Hole
from golf.calendar import DAY
from golf.modes import DAILY


@dataclass(frozen=True)
class Streak:
    current: int
    best: int


def streak_of(player: Player) -> Streak:
    finished = player.games.filter(mode=DAILY.name, finished_at__isnull=False)
    played = sorted({day for day in finished.values_list("date", flat=True) if day})
    voided = set(Hole.objects.filter(mode=DAILY.name, voided=True).values_list("date", flat=True))

    def follows(day: date, earlier: date) -> bool:
        """A voided day counts if it was played, and is passed over if it was not."""
        return all(earlier + gap * DAY in voided for gap in range(1, (day - earlier).days))

    length = best = 0
    for index, day in enumerate(played):
        length = length + 1 if index and follows(day, played[index - 1]) else 1
        best = max(best, length)
    alive = bool(played) and follows(opened_hole(DAILY, None).date, played[-1])
    return Streak(length if alive else 0, best)
