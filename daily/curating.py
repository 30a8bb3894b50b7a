"""What staff can do to the shared holes. An opened hole can be voided, and nothing else.

Finding and proving a deal is apart from storing it, since the solver must not run in a transaction.
"""

from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from daily import schedule
from daily.models import Hole
from golf import engine, holes
from golf.calendar import DAY
from golf.coaching import handicaps
from golf.coaching.solving import offload
from golf.engine.solver import proved_solution
from golf.fields import layout_of
from golf.modes import Mode
from leaderboards.moderation import set_withdrawn

FURTHEST = timedelta(days=366)
# Time for a change to commit, so that the first player cannot be dealt the hole that it replaces.
FREEZES_EARLY_BY = timedelta(seconds=5)
FROZEN = "That hole has opened, so it cannot be changed or deleted. It can be voided."


class Proved(NamedTuple):
    deal: engine.Deal
    solution: engine.Solution


def shuffle(mode: Mode) -> Proved:
    return Proved(*offload(engine.winnable_deal, mode.rules))


def prove(mode: Mode, deal: engine.Deal) -> Proved:
    solution = offload(proved_solution, deal, mode.rules)
    if not solution.winnable:
        cards = "1 card" if solution.best_score == 1 else f"{solution.best_score} cards"
        raise ValidationError(
            f"This deal cannot be cleared under the {mode.rules.name} rules: "
            f"the best line leaves {cards}."
        )
    return Proved(deal, solution)


def check_day(day: date) -> None:
    if day < (first := schedule.today()):
        raise ValidationError(f"{day} is over. A hole can be dealt for {first} or later.")
    if day > first + FURTHEST:
        raise ValidationError(f"A hole can be dealt up to {first + FURTHEST}, a year ahead.")


def gaps(mode: Mode, first: date, last: date) -> list[date]:
    within = Hole.objects.filter(mode=mode.name, date__range=(first, last))
    dealt = set(within.values_list("date", flat=True))
    days = (first + offset * DAY for offset in range((last - first).days + 1))
    return [day for day in days if day not in dealt]


def is_frozen(hole: Hole) -> bool:
    return hole.opens_at - FREEZES_EARLY_BY <= timezone.now()


@transaction.atomic
def add(mode: Mode, day: date, proved: Proved) -> Hole | None:
    """Give a day its hole. None if it has one."""
    _lock_unfinished_holes()
    check_day(day)
    _require_new_layout(proved.deal)
    hole, created = schedule.add_hole(mode, day, *proved)
    return hole if created else None


@transaction.atomic
def replace(hole: Hole, proved: Proved) -> None:
    hole = _lock_unopened(hole)
    _require_new_layout(proved.deal, replacing=hole)
    hole.deal = proved.deal
    hole.best_score, hole.solution = proved.solution.best_score, proved.solution.moves
    hole.save(update_fields=["deal", "layout", "best_score", "solution"])


@transaction.atomic
def delete(hole: Hole) -> None:
    _lock_unopened(hole).delete()


@transaction.atomic
def set_voided(hole: Hole, voided: bool) -> None:
    """Withdraw an opened hole's board and let streaks pass over its day, or undo that."""
    if not Hole.objects.filter(pk=hole.pk, opens_at__lte=timezone.now()).update(voided=voided):
        raise ValidationError("That hole has not opened. Deal it again instead.")
    set_withdrawn(hole.board, voided)
    if hole.mode_info.sealed:
        # The board's recount reaches the handicaps of everyone else.
        off_the_board = hole.games.filter(Q(player__banned=True) | Q(ranked_on=None))
        players = list(off_the_board.exclude(finished_at=None).values_list("player", flat=True))
        transaction.on_commit(partial(handicaps.lock_and_refresh, players))


def _lock_unfinished_holes() -> None:
    """Changes wait for each other here, so that two cannot both find the same layout unused."""
    current = Hole.objects.filter(final_at__gt=timezone.now())
    list(current.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def _lock_unopened(hole: Hole) -> Hole:
    _lock_unfinished_holes()
    if (locked := Hole.objects.filter(pk=hole.pk).first()) is None:
        raise ValidationError("That hole has just been deleted.")
    if is_frozen(locked):
        raise ValidationError(FROZEN)
    return locked


def _require_new_layout(deal: engine.Deal, replacing: Hole | None = None) -> None:
    """A repeat would be solved already, and would seal the earlier hole against practice."""
    twins = holes.Hole.objects.filter(layout=layout_of(deal))
    twin = (twins.exclude(pk=replacing.pk) if replacing else twins).first()
    if twin and twin.date:
        raise ValidationError(f"The {twin.mode} hole of {twin.date} already has these columns.")
    if twin:
        raise ValidationError("A match has already been played on these columns.")
