"""Monthly badges. Like a streak they follow from the days played, whatever the scores."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from daily.models import Hole
from golf.calendar import DAY

BRONZE_DAYS, SILVER_DAYS = 10, 20
LEVELS = ["bronze", "silver", "gold"]


@dataclass(frozen=True)
class Badge:
    level: str
    earned_on: date

    @property
    def month(self) -> str:
        return f"{self.earned_on:%Y-%m}"


def badges_for(days_played: Collection[date]) -> list[Badge]:
    """Each month's highest, newest first. Gold passes over a day on which a hole was voided."""
    months = defaultdict(list)
    for day in sorted(days_played):
        months[day.replace(day=1)].append(day)
    # It is read only if some month could be gold.
    voided = Hole.objects.filter(voided=True).values_list("date", flat=True)
    badges = []
    for first, days in reversed(months.items()):
        if len(days) >= SILVER_DAYS:
            is_whole = not _days_of_month(first).difference(days, voided)
            badges.append(
                Badge("gold", days[-1]) if is_whole else Badge("silver", days[SILVER_DAYS - 1])
            )
        elif len(days) >= BRONZE_DAYS:
            badges.append(Badge("bronze", days[BRONZE_DAYS - 1]))
    return badges


def _days_of_month(first: date) -> set[date]:
    return {day for ahead in range(31) if (day := first + ahead * DAY).month == first.month}
