"""Dealing the shared holes ahead of time.

Everything here is idempotent and rests on the one-hole-per-day constraint, so a missed tick
loses nothing and two schedulers make no duplicate.
"""

import logging
import operator
from datetime import date, datetime, timedelta
from threading import Lock
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from daily import orders
from daily.models import Hole
from golf import calendar
from golf.calendar import DAY
from golf.coaching.solving import Solver, offload, own_process
from golf.engine import Deal, Solution, dealing
from golf.engine.dealing import Proved
from golf.engine.difficulty import Label
from golf.fields import layout_of
from golf.holes import day_at
from golf.modes import MEDAL, MODES, SHARED_MODES, Mode
from leaderboards.periods import GRACE

logger = logging.getLogger(__name__)

SHORTEST_DAY = timedelta(hours=6)
#: From Monday to Sunday.
WEEK: tuple[Label, ...] = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")
#: Time for a change to commit, so that the first player cannot be dealt the hole that it replaces.
FREEZES_EARLY_BY = timedelta(seconds=5)

_dealing_today = Lock()


def today() -> date:
    """The open holes' date, which just after a change of time zone is not the local one."""
    return day_at(timezone.now())


def usual_difficulty(day: date) -> Label:
    return WEEK[day.weekday()]


def fresh_deal(mode: Mode, wanted: Label, solver: Solver = offload) -> Proved:
    find = dealing.with_own_orders if mode.own_orders else dealing.with_one_order
    proved: Proved = solver(find, mode.rules, wanted)
    return proved


def deal_ahead() -> None:
    """Make sure that today and the coming days have their holes."""
    with own_process() as solver:
        for mode in (MODES[name] for name in SHARED_MODES):
            first = todays_hole(mode, solver).date
            retime(mode)
            dealt = set(_holes(mode).filter(date__gt=first).values_list("date", flat=True))
            for day in (first + days * DAY for days in range(1, settings.GOLF_DAYS_AHEAD + 1)):
                if day not in dealt:
                    add_hole(mode, day, *fresh_deal(mode, usual_difficulty(day), solver))
        _survey_older_medals(solver)
    orders.discard_stale()


def todays_hole(mode: Mode, solver: Solver | None = None) -> Hole:
    """The open hole, dealt on the spot if the schedule has not been running."""
    if hole := _open_hole(mode):
        return hole
    with _dealing_today:  # One of the waiting requests solves; the others find its hole.
        now = timezone.now()
        day = calendar.date_at(now)
        # After a change of time zone, the local date could repeat a day or skip one.
        last = _holes(mode).filter(closes_at__lte=now).order_by("date").last()
        if last and now < _times(last.date + DAY, last)["closes_at"]:
            day = last.date + DAY
        if not _holes(mode).filter(date=day).exists():
            # No queue may keep a day from its hole. A Medal needs Numba, which is not loaded here.
            with own_process() as own:
                solver = solver or (own if mode.own_orders else operator.call)
                add_hole(mode, day, *fresh_deal(mode, usual_difficulty(day), solver))
        retime(mode)
        return _open_hole(mode) or _holes(mode).get(date=day)


def add_hole(
    mode: Mode, day: date, deal: Deal, solution: Solution, difficulty: str = ""
) -> tuple[Hole, bool]:
    """Store a proved deal for a day, unless it has one. Returns its hole, and whether it is new."""
    previous = _holes(mode).filter(date__lt=day).order_by("date").last()
    neighbour = previous or _holes(mode).order_by("date").first()
    hole, created = Hole.objects.get_or_create(
        mode=mode.name,
        date=day,
        defaults={
            "number": neighbour.number + (day - neighbour.date).days if neighbour else 1,
            **cards_of(deal, solution, difficulty),
            **_times(day, previous),
        },
    )
    if created:
        logger.info("Dealt the %s hole of %s.", mode.name, day)
        retime(mode)
    return hole, created


def cards_of(deal: Deal, solution: Solution, difficulty: str) -> dict[str, Any]:
    """The fields of a hole that follow from its deal."""
    return {
        "deal": deal,
        "layout": layout_of(deal),
        "best_score": solution.best_score,
        "solution": solution.moves,
        "difficulty": difficulty,
    }


def retime(mode: Mode) -> None:
    """Fit the unopened holes to the time zone setting, each starting as the one before it ends."""
    now = timezone.now()
    previous = _holes(mode).filter(opens_at__lte=now).order_by("date").last()
    for hole in _holes(mode).filter(opens_at__gt=now).order_by("date"):
        times = _times(hole.date, previous)
        if (hole.opens_at, hole.closes_at) != (times["opens_at"], times["closes_at"]):
            _holes(mode).filter(pk=hole.pk, opens_at__gt=timezone.now()).update(**times)
            hole.refresh_from_db()
        previous = hole


def days_dealt_ahead() -> int:
    """For how many days after today every shared mode has its hole, with no gap."""
    first, days = today(), 0
    dealt = set(Hole.objects.filter(date__gt=first).values_list("mode", "date"))
    while all((mode, first + (days + 1) * DAY) in dealt for mode in SHARED_MODES):
        days += 1
    return days


def _survey_older_medals(solver: Solver) -> None:
    """An earlier release dealt a Medal with one order, whose best score may be a rare one.

    Until it opens, it can still take the commonest best score of the same columns.
    """

    def unsurveyed() -> QuerySet[Hole]:
        soonest = timezone.now() + FREEZES_EARLY_BY
        return _holes(MEDAL).filter(difficulty="", opens_at__gt=soonest)

    for hole in unsurveyed().order_by("date"):
        proved = solver(dealing.with_same_layout, hole.deal, MEDAL.rules)
        unsurveyed().filter(pk=hole.pk, deal=hole.deal).update(**cards_of(*proved))


def _holes(mode: Mode) -> QuerySet[Hole]:
    return Hole.objects.filter(mode=mode.name)


def _open_hole(mode: Mode) -> Hole | None:
    now = timezone.now()
    return _holes(mode).filter(opens_at__lte=now, closes_at__gt=now).order_by("closes_at").first()


def _times(day: date, previous: Hole | None) -> dict[str, datetime]:
    """Midnight to midnight, but for the day or two that absorb a change of time zone."""
    opens_at = calendar.start_of(day)
    if previous and (previous.date + DAY == day or previous.closes_at > opens_at):
        opens_at = previous.closes_at
    closes_at = max(calendar.start_of(day + DAY), opens_at + SHORTEST_DAY)
    return {"opens_at": opens_at, "closes_at": closes_at, "final_at": closes_at + GRACE}
