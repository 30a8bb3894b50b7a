"""The runs of days that boards cover, and the boards' names."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from golf.calendar import DAY, read_date
from golf.modes import MODES, Mode

ALL = "all"


class Span(NamedTuple):
    """A day, an ISO week or a month."""

    unit: str
    label: str
    first: date
    last: date

    @property
    def days(self) -> list[date]:
        return [self.first + offset * DAY for offset in range((self.last - self.first).days + 1)]


def day_of(day: date) -> Span:
    return Span("day", str(day), day, day)


@lru_cache(maxsize=4096)
def week_of(day: date) -> Span:
    year, week, weekday = day.isocalendar()
    monday = day - (weekday - 1) * DAY
    return Span("week", f"{year}-W{week:02}", monday, min(monday, date.max - 6 * DAY) + 6 * DAY)


@lru_cache(maxsize=4096)
def month_of(day: date) -> Span:
    _, length = monthrange(day.year, day.month)
    return Span("month", f"{day:%Y-%m}", day.replace(day=1), day.replace(day=length))


def read_span(label: str) -> Span | None:
    """A real YYYY-MM-DD, YYYY-Www or YYYY-MM."""
    if day := read_date(label):
        return day_of(day)
    if first := read_date(f"{label}-01"):
        return month_of(first)
    if match := re.fullmatch(r"([1-9]\d{3})-W(\d\d)", label, re.ASCII):
        with suppress(ValueError):
            return week_of(date.fromisocalendar(int(match[1]), int(match[2]), 1))
    return None


def board_name(mode: Mode, label: str) -> str:
    return f"{mode.name}:{label}"


def read_board_name(board: str) -> tuple[Mode, str]:
    """A board's mode and the label of its period."""
    mode, _, label = board.partition(":")
    return MODES[mode], label
