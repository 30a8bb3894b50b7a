"""Reading a board's `period`, and when that period closes and is final."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound, ValidationError

from golf import calendar
from golf.calendar import DAY
from golf.holes import day_at, end_of
from golf.modes import Mode
from leaderboards.spans import ALL, Span, day_of, month_of, read_span, week_of

GRACE = timedelta(hours=1)
"""How long after a shared hole closes its games can still be submitted."""

NAMED: dict[str, Callable[[date], Span]] = {
    "today": day_of,
    "yesterday": lambda today: day_of(today - DAY),
    "week": week_of,
    "month": month_of,
}


@dataclass(frozen=True)
class Period:
    label: str
    closes_at: datetime | None = None
    final_at: datetime | None = None
    final: bool = False
    voided: bool = False

    @property
    def changes_at(self) -> datetime | None:
        now = timezone.now()
        return next((end for end in (self.closes_at, self.final_at) if end and end > now), None)


HolePeriod = Callable[[Mode, date | None], Period]
"""Gives the stored times of a shared hole's day; None asks for today's."""


def resolve(mode: Mode, text: str | None, hole_period: HolePeriod) -> Period:
    text = text or ("today" if mode.shared else ALL)
    if text == ALL:
        return Period(ALL)
    if not mode.shared:
        return local_period(_span(text, _today))

    def today() -> date:
        return date.fromisoformat(hole_period(mode, None).label)

    if text == "today":
        return hole_period(mode, None)
    span = _span(text, today)
    if span.unit == "day":
        return hole_period(mode, span.first)
    _require_begun(span, today())
    if span.last <= today():
        last = hole_period(mode, span.last)
        return Period(span.label, last.closes_at, last.final_at, last.final)
    # The last hole has not opened, and its times are those that any hole of that day would have.
    end = calendar.start_of(span.last + DAY)
    return Period(span.label, end, end + GRACE)


def local_period(span: Span) -> Period:
    """A period that has no hole, and so is final as its last day ends."""
    _require_begun(span, _today())
    end = end_of(span.last)
    return Period(span.label, end, end, end <= timezone.now())


def _today() -> date:
    return day_at(timezone.now())


def _span(text: str, today: Callable[[], date]) -> Span:
    if span := NAMED[text](today()) if text in NAMED else read_span(text):
        return span
    raise ValidationError(
        {
            "period": [
                _(
                    "Must be today, yesterday, week, month, all, "
                    "or a real YYYY-MM-DD, YYYY-Www or YYYY-MM."
                )
            ]
        }
    )


def _require_begun(span: Span, today: date) -> None:
    if span.first > today:
        raise NotFound(_("{label} has not begun.").format(label=span.label))
