"""When each day's Medal opens, closes and is final, whether or not it has been dealt."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from daily import schedule
from daily.models import Hole
from golf import calendar
from golf.calendar import DAY
from golf.modes import MEDAL
from leaderboards.periods import GRACE

SETTLING = timedelta(seconds=3)
"""Time for a score that was accepted at the last moment to be committed."""


class Times(NamedTuple):
    opens_at: datetime
    closes_at: datetime
    final_at: datetime


class Timetable:
    """The times of some days, read at once."""

    def __init__(self, *days: date) -> None:
        holes = Hole.objects.filter(mode=MEDAL.name, date__in=days)
        rows = holes.values_list("date", "opens_at", "closes_at", "final_at")
        self._times = {day: _by_the_calendar(day) for day in days}
        self._times |= {day: Times(*times) for day, *times in rows}

    def of(self, first: date, last: date) -> Times:
        return self._times[last]._replace(opens_at=self._times[first].opens_at)


def times_of(day: date) -> Times:
    return Timetable(day).of(day, day)


def today() -> date:
    return schedule.today()


def last_final_day(*, settled: bool = False) -> date:
    """With `settled`, the last one whose scores are all sure to have been committed."""
    now, yesterday = timezone.now(), today() - DAY
    is_final = times_of(yesterday).final_at <= (now - SETTLING if settled else now)
    return yesterday if is_final else yesterday - DAY


def _by_the_calendar(day: date) -> Times:
    end = calendar.start_of(day + DAY)
    return Times(calendar.start_of(day), end, end + GRACE)
