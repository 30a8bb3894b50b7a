"""Consecutive days with a finished game on a shared hole, whatever its score."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from daily import schedule
from daily.models import Hole
from golf.calendar import DAY
from golf.modes import Mode


@dataclass(frozen=True)
class Streak:
    current: int
    best: int


def streak_of(mode: Mode, days_played: Iterable[date]) -> Streak:
    played = sorted(days_played)
    voided = set(Hole.objects.filter(mode=mode.name, voided=True).values_list("date", flat=True))

    def follows(day: date, earlier: date) -> bool:
        """A voided day counts if it was played, and is passed over if it was not."""
        return all(earlier + gap * DAY in voided for gap in range(1, (day - earlier).days))

    length = best = 0
    for index, day in enumerate(played):
        length = length + 1 if index and follows(day, played[index - 1]) else 1
        best = max(best, length)
    alive = bool(played) and follows(schedule.today(), played[-1])
    return Streak(length if alive else 0, best)
