"""The ledger of rated matches, from which every rating follows. One lock guards all of it.

That lock also guards the ratings' entries and counts, which are written here.

When a match is voided, its rows are marked stale. Working a stale row out again marks each player's
next row stale in turn, so the correction spreads in small steps to everyone whom it touches.
"""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.db import transaction

from accounts.models import Player
from leaderboards import ranking
from leaderboards.kinds import RATINGS, Result
from matches.models import Lock, Match, RatingChange, Seat
from matches.ratings.board import key_of
from matches.ratings.skill import Skill, after_match

LEDGER = "ratings"
REPEATS_COUNT_FOR = timedelta(days=7)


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


def follow_ban(player: Player) -> None:
    """Take a locked player's rating off the board, or put it back, as their ban now stands."""
    if player.rating_changes.exists():
        Lock.take(LEDGER)
        enter_on_board(player.pk)


def enter_on_board(player_id: UUID) -> None:
    """Make a player's entry say what their last row does. The ledger's lock must be held."""
    rows = RatingChange.objects.filter(player=player_id).select_related("match", "player")
    last = rows.order_by("pk").last()
    ranking.set_entry(player_id, RATINGS, earned_by(last) if last else None)


def earned_by(last: RatingChange) -> Result | None:
    """The entry of the player whose ledger ends with this row."""
    assert last.match.finished_at is not None
    if not last.player or last.player.banned or not last.played:
        return None
    return Result(key_of(last.rating), last.match.finished_at, days=last.played)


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
        else:
            ranking.set_entry(change.player_id, RATINGS, earned_by(change))
