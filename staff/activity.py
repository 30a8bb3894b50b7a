"""Counting how many people play, sign up and come back.

The schedule stores each day's totals, so the home page's charts read only those.
"""

from datetime import date, datetime
from itertools import islice
from typing import Any

from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Player
from golf import calendar
from golf.calendar import DAY
from golf.models import Game
from staff.models import DayTotals

WEEK = 7 * DAY
YEAR_DAYS = 52 * WEEK.days
#: A year that was never counted is caught up over several runs, the latest days first.
DAYS_A_RUN = 35
#: A newcomer has the day of signing up, and the next, to finish a hole.
FIRST_HOLE_WITHIN = 2 * DAY


def count_recent_days() -> None:
    now, today = timezone.now(), calendar.today()
    days = ((day, _open_figures(day, today)) for day in totals(today, YEAR_DAYS + WEEK.days)[::-1])
    for day, figures in islice(((day, figures) for day, figures in days if figures), DAYS_A_RUN):
        DayTotals.objects.update_or_create(date=day.date, defaults=figures | {"counted_at": now})


def totals(last: date, days: int) -> list[DayTotals]:
    """That many days, oldest first. One that has not been counted is all zeros."""
    dates = [last - ago * DAY for ago in reversed(range(days))]
    known = {day.date: day for day in DayTotals.objects.filter(date__range=(dates[0], last))}
    return [known.get(each) or DayTotals(date=each) for each in dates]


def _open_figures(known: DayTotals, today: date) -> dict[str, Any]:
    """Count only what may have changed, so that later deletions do not rewrite the past."""
    day, counted_at = known.date, known.counted_at
    figures: dict[str, Any] = {}
    if not _counted_since(counted_at, day + DAY):
        figures["players"] = _games(day, day + DAY).values("player").distinct().count()
        figures["sign_ups"] = _joined_on(day).count()
    if known.games is None or not _counted_since(counted_at, day + DAY):
        figures["games"] = dict(_games(day, day + DAY).values_list("mode").annotate(n=Count("*")))
    if known.games is None or not _counted_since(counted_at, day + FIRST_HOLE_WITHIN):
        in_time = Game.objects.filter(finished_at__lt=calendar.start_of(day + FIRST_HOLE_WITHIN))
        figures["holed_out"] = _newcomers_in(in_time, day)
    if day + WEEK <= today and not _counted_since(counted_at, day + 2 * WEEK):
        figures["returned"] = _newcomers_in(_games(day + WEEK, day + 2 * WEEK), day)
    return figures


def _newcomers_in(games: QuerySet[Game], day: date) -> int:
    return _joined_on(day).filter(Exists(games.filter(player=OuterRef("pk")))).count()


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
