"""Weeks of holes, with their gaps."""

from dataclasses import dataclass
from datetime import date

from django.conf import settings
from django.db.models import Sum

from accounts.models import Player
from daily import curating, schedule
from daily.models import Hole
from golf.calendar import DAY
from golf.modes import SHARED_MODES
from leaderboards.models import ScoreCount
from staff.holes.visibility import VisibleHole

WEEKS = 5
SPAN = 7 * WEEKS * DAY


@dataclass(frozen=True)
class Slot:
    """One mode's place on one day."""

    mode: str
    shown: VisibleHole | None
    players: int
    #: For an empty slot: whether the schedule should have filled it, and whether staff still can.
    gap: bool
    dealable: bool


@dataclass(frozen=True)
class Day:
    date: date
    is_today: bool
    slots: list[Slot]


def weeks_around(day: date, staff: Player) -> list[list[Day]]:
    """The weeks start on the previous week's Monday, so they include the fortnight ahead."""
    days = days_from(day - (day.weekday() + 7) * DAY, 7 * WEEKS, staff)
    return [days[monday : monday + 7] for monday in range(0, len(days), 7)]


def days_from(first: date, number: int, staff: Player) -> list[Day]:
    dates, today = [first + offset * DAY for offset in range(number)], schedule.today()
    holes = {(hole.mode, hole.date): hole for hole in Hole.objects.filter(date__in=dates)}
    counts = ScoreCount.objects.filter(board__in=[hole.board for hole in holes.values()])
    players = dict(counts.values_list("board").annotate(Sum("players")))
    began = min(
        today, Hole.objects.order_by("date").values_list("date", flat=True).first() or today
    )

    def slot(mode: str, day: date) -> Slot:
        if hole := holes.get((mode, day)):
            return Slot(mode, VisibleHole(hole, staff), players.get(hole.board, 0), False, False)
        gap = began <= day <= today + settings.GOLF_DAYS_AHEAD * DAY
        return Slot(mode, None, 0, gap, today <= day <= today + curating.FURTHEST)

    return [Day(day, day == today, [slot(mode, day) for mode in SHARED_MODES]) for day in dates]
