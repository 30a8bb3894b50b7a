"""Consecutive days with a finished game on a shared hole, whatever its score."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date

from daily import schedule
from daily.models import Hole
from golf.calendar import DAY
from golf.modes import SHARED_MODES


@dataclass(frozen=True)
class Streak:
    current: int
    best: int


def voided_days() -> dict[str, set[date]]:
    """For each shared mode."""
    days: dict[str, set[date]] = {mode: set() for mode in SHARED_MODES}
    for mode, day in Hole.objects.filter(voided=True).values_list("mode", "date"):
        days[mode].add(day)
    return days


def streak_of(days_played: Iterable[date], voided: Collection[date]) -> Streak:
    played = sorted(set(days_played))

    def follows(day: date, earlier: date) -> bool:
        """A voided day counts if it was played, and is passed over if it was not."""
        return all(earlier + gap * DAY in voided for gap in range(1, (day - earlier).days))

    length = best = 0
    for index, day in enumerate(played):
        length = length + 1 if index and follows(day, played[index - 1]) else 1
        best = max(best, length)
    alive = bool(played) and follows(schedule.today(), played[-1])
    return Streak(length if alive else 0, best)
