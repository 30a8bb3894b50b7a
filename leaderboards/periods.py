"""The stretches of time that boards cover, and the boards' names."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime

from django.utils import timezone
from rest_framework.exceptions import NotFound, ValidationError

from golf import calendar, seals
from golf.calendar import DAY
from golf.models import Attempt
from golf.modes import Mode

ALL = "all"


@dataclass(frozen=True)
class Period:
    label: str
    closes_at: datetime | None = None
    final_at: datetime | None = None
    voided: bool = False

    @property
    def final(self) -> bool:
        return self.final_at is not None and seals.has_passed(self.final_at)

    @property
    def changes_at(self) -> datetime | None:
        now = timezone.now()
        return next((end for end in (self.closes_at, self.final_at) if end and end > now), None)


SharedPeriod = Callable[[Mode, date | None], Period]
"""Gives the stored times of a shared hole's day; None asks for today's."""


def board_name(mode: Mode, label: str) -> str:
    return f"{mode.name}:{label}"


def boards_of(attempt: Attempt) -> list[str]:
    """The boards that a game or round counts on. The first is the one that gives its standing."""
    if (day := attempt.ranked_on) is None:
        return []
    labels = [str(day)] if attempt.mode_info.shared else [ALL, _week_label(day), str(day)]
    return [board_name(attempt.mode_info, label) for label in labels]


def resolve(mode: Mode, text: str | None, shared_period: SharedPeriod) -> Period:
    return _shared(mode, text or "today", shared_period) if mode.shared else _own(text or ALL)


def day_period(day: date) -> Period:
    return _period(str(day), day, days=1)


def _shared(mode: Mode, text: str, shared_period: SharedPeriod) -> Period:
    if text == "today":
        return shared_period(mode, None)
    if text == "yesterday":
        return shared_period(mode, date.fromisoformat(shared_period(mode, None).label) - DAY)
    if day := calendar.read_date(text):
        return shared_period(mode, day)
    raise ValidationError({"period": ["Must be today, yesterday or a real date, YYYY-MM-DD."]})


def _own(text: str) -> Period:
    if text == ALL:
        return Period(ALL)
    today = calendar.today()
    if day := {"today": today, "yesterday": today - DAY}.get(text) or calendar.read_date(text):
        return day_period(day)
    if monday := _monday(_week_label(today) if text == "week" else text):
        return _period(_week_label(monday), monday, days=7)
    raise ValidationError(
        {"period": ["Must be today, yesterday, week, all, or a real YYYY-MM-DD or YYYY-Www."]}
    )


def _period(label: str, first_day: date, days: int) -> Period:
    if first_day > calendar.today():
        raise NotFound(f"{label} has not begun.")
    end = calendar.start_of(first_day + days * DAY)
    return Period(label, end, end)


def _week_label(day: date) -> str:
    year, week, _ = day.isocalendar()
    return f"{year}-W{week:02}"


def _monday(text: str) -> date | None:
    if match := re.fullmatch(r"([1-9]\d{3})-W(\d\d)", text, re.ASCII):
        with suppress(ValueError):
            return date.fromisocalendar(int(match[1]), int(match[2]), 1)
    return None
