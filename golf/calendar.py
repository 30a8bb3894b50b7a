"""When the day turns."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone

DAY = timedelta(days=1)


def date_at(moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(settings.GOLF_TIME_ZONE)).date()


def today() -> date:
    """The local date. The shared holes' date is `daily.schedule.today`."""
    return date_at(timezone.now())


def start_of(day: date) -> datetime:
    """The day's first instant, also where daylight saving skips or repeats midnight."""
    return datetime.combine(day, time.min, ZoneInfo(settings.GOLF_TIME_ZONE)).astimezone(UTC)


def read_date(text: str) -> date | None:
    """Exactly YYYY-MM-DD; `fromisoformat` alone takes other spellings too."""
    if re.fullmatch(r"[1-9]\d{3}-\d\d-\d\d", text, re.ASCII):
        with suppress(ValueError):
            return date.fromisoformat(text)
    return None
