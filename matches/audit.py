"""The audit's check on matches: places against the games, and ratings against the ledger.

People's own lines are games, which the audit has replayed before this runs. Rows are read without
locks, so whatever looks wrong is read again under its lock before it is believed.
"""

from collections.abc import Iterator
from math import isclose
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from golf.holes import Hole
from golf.models import Game
from leaderboards.audit.verifying import faults_in
from matches import turns
from matches.changing import lock
from matches.models import Lock, Match, MatchStatus, Seat
from matches.ratings import ledger
from matches.ratings.audit import rating_differences
from matches.reading import read_many
from matches.state import MatchState

BATCH = 100
LEDGER_FIELDS = ("mu_before", "sigma_before", "played_before", "mu", "sigma", "played", "repeats")


def differences(*, rebuild: bool = False) -> Iterator[str]:
    for match_ids in _batches(Match.objects.exclude(hole=None)):
        for match in read_many(match_ids).values():
            if _faults(match):
                yield from _confirm(match.pk, rebuild)
    for check in (_ledger_differences, rating_differences):
        yield from check(rebuild)
        while rebuild and ledger.replay_stale(BATCH):
            pass


def _batches(rows: QuerySet[Any]) -> Iterator[list[Any]]:
    keys = rows.order_by("pk").values_list("pk", flat=True)
    batch = list(keys[:BATCH])
    while batch:
        yield batch
        batch = list(keys.filter(pk__gt=batch[-1])[:BATCH])


def _faults(match: Match, *, rebuild: bool = False) -> list[str]:
    bots_games = Game.objects.filter(seats__match=match, bot__isnull=False)
    in_games = faults_in(list(bots_games), [])
    faults = [f"a bot's {fault}" for fault in in_games]
    holes = Hole.objects.filter(games__seats__match=match).exclude(voided=match.voided)
    if holes.exists():
        faults.append("it and its holes disagree about whether it is voided")
    if rebuild:
        holes.update(voided=match.voided)
        for fault in in_games:
            fault.correct()
    if match.status == MatchStatus.FINISHED:
        seats = MatchState.of(match).seats
        held, earned = [seat.place for seat in seats], turns.places(seats)
        if held != earned:
            faults.append(f"its places are {held}, and its scores give {earned}")
            for seat, place in zip(seats, earned, strict=True):
                seat.place, seat.standing = place, seat.total
            if rebuild:
                Seat.objects.bulk_update(seats, ["place", "standing"])
    return faults


@transaction.atomic
def _confirm(match_id: UUID, rebuild: bool) -> list[str]:
    match = lock(match_id)
    faults = _faults(match, rebuild=rebuild)
    if faults and rebuild:
        Match.objects.filter(pk=match_id).update(version=F("version") + 1, changed_at=Now())
        ledger.mark_stale(match)
    return [f"Match {match_id}: {fault}." for fault in faults]


def _ledger_differences(rebuild: bool) -> Iterator[str]:
    rated = Match.objects.filter(rated=True, status=MatchStatus.FINISHED)
    for match_ids in _batches(rated):
        for match in rated.filter(pk__in=match_ids):
            if _is_misrated(match):
                with transaction.atomic():
                    Lock.take(ledger.LEDGER)
                    match.refresh_from_db(fields=["voided"])
                    is_misrated = _is_misrated(match)
                    if is_misrated and rebuild:
                        ledger.mark_stale(match)
                if is_misrated:
                    yield f"Match {match.pk}: its changes of rating do not follow from its places."


def _is_misrated(match: Match) -> bool:
    changes = ledger.changes_of(match)
    if any(change.stale for change in changes):
        return False  # The schedule is about to work it out again.

    def figures() -> list[float]:
        return [getattr(change, name) for change in changes for name in LEDGER_FIELDS]

    stored = figures()
    ledger.recalculate(match, changes)
    return not all(map(isclose, stored, figures()))
