"""How many people play, sign up and come back.

The schedule counts each day and stores the totals, so the home page reads only a few rows.
"""

from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Player
from golf import calendar
from golf.calendar import DAY
from golf.models import Game
from staff.models import DayTotals

DAYS_SHOWN = 28
WEEK = 7 * DAY


def count_recent_days() -> None:
    """Count only what may have changed, so that later deletions do not rewrite the past."""
    now, today = timezone.now(), calendar.today()
    days = [today - ago * DAY for ago in range(DAYS_SHOWN + WEEK.days)]
    known = DayTotals.objects.in_bulk(days)
    for day in days:
        counted_at = known[day].counted_at if day in known else None
        figures: dict[str, int] = {}
        if not _counted_since(counted_at, day + DAY):
            figures["players"] = _games(day, day + DAY).values("player").distinct().count()
            figures["sign_ups"] = _joined_on(day).count()
        if day + WEEK <= today and not _counted_since(counted_at, day + 2 * WEEK):
            second_week = _games(day + WEEK, day + 2 * WEEK).filter(player=OuterRef("pk"))
            figures["returned"] = _joined_on(day).filter(Exists(second_week)).count()
        if figures:
            DayTotals.objects.update_or_create(date=day, defaults=figures | {"counted_at": now})


def _counted_since(counted_at: datetime | None, day: date) -> bool:
    return counted_at is not None and counted_at >= calendar.start_of(day)


def _games(first: date, until: date) -> QuerySet[Game]:
    """Opening the site starts a game, so only those with a move count."""
    start, end = calendar.start_of(first), calendar.start_of(until)
    return Game.objects.filter(started_at__gte=start, started_at__lt=end, bot=None).exclude(
        version=0
    )


def _joined_on(day: date) -> QuerySet[Player]:
    start, end = calendar.start_of(day), calendar.start_of(day + DAY)
    return Player.objects.filter(joined_at__gte=start, joined_at__lt=end)


@dataclass(frozen=True)
class Bar:
    date: date
    value: int
    text: str
    unfinished: bool
    """Whether it may still grow."""


@dataclass(frozen=True)
class Chart:
    title: str
    headline: str
    bars: list[Bar]
    unit: str = ""

    @property
    def top(self) -> int:
        return max(1, *(bar.value for bar in self.bars))


def charts() -> list[Chart]:
    today = calendar.today()
    days = [today - ago * DAY for ago in reversed(range(DAYS_SHOWN + WEEK.days))]
    known = DayTotals.objects.in_bulk(days)
    totals = [known.get(day) or DayTotals(date=day) for day in days]
    recent, cohorts = totals[-DAYS_SHOWN:], totals[:DAYS_SHOWN]

    def daily(title: str, field: str) -> Chart:
        values = [(day.date, getattr(day, field)) for day in recent]
        bars = [Bar(day, value, f"{value:,}", day == today) for day, value in values]
        return Chart(title, f"{bars[-1].text} today, {bars[-2].text} yesterday", bars)

    return [daily("Players", "players"), daily("Sign-ups", "sign_ups"), _returns(cohorts, today)]


def _returns(cohorts: list[DayTotals], today: date) -> Chart:
    bars = [
        Bar(
            day.date,
            _percent(day.returned, day.sign_ups),
            f"{day.returned:,} of {day.sign_ups:,} sign-ups",
            unfinished=today < day.date + 2 * WEEK,
        )
        for day in cohorts
    ]
    settled = [day for day, bar in zip(cohorts, bars, strict=True) if not bar.unfinished]
    returned, joined = sum(day.returned for day in settled), sum(day.sign_ups for day in settled)
    headline = (
        f"{_percent(returned, joined)}% played in their second week"
        if joined
        else "Too early to say"
    )
    return Chart("Back after a week", headline, bars, "%")


def _percent(part: int, whole: int) -> int:
    return round(100 * part / whole) if whole else 0
