"""What staff can do to the shared holes. An opened hole can be voided or given a title.

Finding and proving a deal is apart from storing it, since the solver must not run in a transaction.
"""

from datetime import date, timedelta
from functools import partial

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
from golf.engine import dealing
from golf.engine.dealing import Proved
from golf.engine.orders import RAREST, survey
from golf.fields import layout_of
from golf.modes import Mode
from leaderboards.moderation import set_withdrawn

FURTHEST = timedelta(days=366)
FROZEN = "That hole has opened, so it cannot be changed or deleted. It can be voided."


def prove(mode: Mode, deal: engine.Deal) -> Proved:
    """Of a Medal, only the columns and the waste card are used."""
    if mode.own_orders:
        found = offload(survey, deal, mode.rules, dealing.CAREFUL_SHUFFLES)
        if not found.is_fit:
            raise ValidationError(
                "Each player needs an order of this stock with the same best score, and those are "
                f"too rare. Of {found.shuffles} shuffles, {found.clears} could be cleared and "
                f"{len(found.orders)} shared a best score. At least one in {RAREST} must."
            )
        return offload(dealing.prove_example, found, mode.rules)
    proved = offload(dealing.prove, deal, mode.rules)
    if not proved.solution.winnable:
        left = proved.solution.best_score
        raise ValidationError(
            f"This deal cannot be cleared under the {mode.rules.name} rules: "
            f"the best line leaves {'1 card' if left == 1 else f'{left} cards'}."
        )
    return proved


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
    return hole.opens_at - schedule.FREEZES_EARLY_BY <= timezone.now()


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
    Hole.objects.filter(pk=hole.pk).update(**schedule.cards_of(*proved))


@transaction.atomic
def swap(hole: Hole, day: date) -> Hole:
    """Exchange a hole's cards and title with those of another day. Returns that day's hole."""
    hole = _lock_unopened(hole)
    other = Hole.objects.filter(mode=hole.mode, date=day).exclude(pk=hole.pk).first()
    if other is None:
        raise ValidationError(f"Choose another day that has a {hole.mode} hole.")
    if is_frozen(other):
        raise ValidationError(f"The hole of {day} has opened, so it cannot be moved.")
    for to, source in ((hole, other), (other, hole)):
        cards = source.deal, engine.Solution(source.best_score, source.solution), source.difficulty
        Hole.objects.filter(pk=to.pk).update(title=source.title, **schedule.cards_of(*cards))
    return other


def set_title(hole: Hole, title: str) -> None:
    if not Hole.objects.filter(pk=hole.pk).update(title=title):
        raise ValidationError("That hole has just been deleted.")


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
