"""The ledger of rated matches, from which every rating follows. One lock guards all of it.

When a match is voided, its rows are marked stale. Working a stale row out again marks each player's
next row stale in turn, so the correction spreads in small steps to everyone whom it touches.
"""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction

from accounts.models import Player
from matches.models import Lock, Match, Rating, RatingChange, Seat
from matches.ratings.skill import Skill, after_match

LEDGER = "ratings"
REPEATS_COUNT_FOR = timedelta(days=7)


def rating_of(player: Player) -> int:
    rating = Rating.objects.filter(player=player).first()
    return rating.value if rating else round(Skill().mu)


def record(match: Match, seats: Sequence[Seat]) -> None:
    """Rate a match, in the transaction that finishes it."""
    Lock.take(LEDGER)
    _work_out(match, [RatingChange(match=match, seat=seat, player=seat.player) for seat in seats])


def mark_stale(match: Match) -> None:
    Lock.take(LEDGER)
    match.rating_changes.update(stale=True)


def replay_stale(most: int) -> int:
    """Work out again up to `most` stale matches, oldest first, and return how many there were."""
    stale = RatingChange.objects.filter(stale=True).order_by("pk")
    for done in range(most):
        if not stale.exists():
            return done
        with transaction.atomic():
            Lock.take(LEDGER)
            if first := stale.select_related("match").first():
                _work_out(first.match, changes_of(first.match))
    return most


def changes_of(match: Match) -> list[RatingChange]:
    return list(match.rating_changes.select_related("seat").order_by("pk"))


def recalculate(match: Match, changes: Sequence[RatingChange]) -> None:
    """Set a match's two rows from the rows before them, without saving."""
    for change, rival in zip(changes, reversed(changes), strict=True):
        # A deleted player has no earlier rows to be found, so what was stored of them stands.
        if change.player_id:
            earlier = RatingChange.objects.filter(player=change.player_id)
            if change.pk:
                earlier = earlier.filter(pk__lt=change.pk)
            last = earlier.order_by("pk").values_list(*Skill._fields).last()
            change.mu_before, change.sigma_before, change.played_before = last or Skill()
            if rival.player_id and match.finished_at:
                change.repeats = earlier.filter(
                    match__voided=False,
                    match__finished_at__gt=match.finished_at - REPEATS_COUNT_FOR,
                    match__rating_changes__player=rival.player_id,
                ).count()
    skills = [Skill(each.mu_before, each.sigma_before, each.played_before) for each in changes]
    if not match.voided:
        places = [change.seat.place or 0 for change in changes]
        skills = after_match(skills, places, changes[0].repeats)
    for change, skill in zip(changes, skills, strict=True):
        change.mu, change.sigma, change.played = skill


def _work_out(match: Match, changes: Sequence[RatingChange]) -> None:
    recalculate(match, changes)
    for change in changes:
        change.stale = False
        change.save()
        if change.player_id is None:
            continue
        later = RatingChange.objects.filter(player=change.player_id, pk__gt=change.pk)
        if following := later.order_by("pk").first():
            RatingChange.objects.filter(pk=following.pk).update(stale=True)
        elif change.played:
            assert match.finished_at is not None
            latest = {
                "value": change.rating,
                "played": change.played,
                "changed_at": match.finished_at,
            }
            Rating.objects.update_or_create(player_id=change.player_id, defaults=latest)
        else:
            Rating.objects.filter(player=change.player_id).delete()
