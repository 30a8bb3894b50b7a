"""The audit's check on matches: places against the games, and ratings against the ledger.

People's own lines are games, which the audit has replayed before this runs. Rows are read without
locks, so whatever looks wrong is read again under its lock before it is believed.
"""

from collections import defaultdict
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
from matches import sql, turns
from matches.changing import lock
from matches.models import Lock, Match, MatchStatus, Seat
from matches.ratings import ledger
from matches.ratings.audit import rating_differences

BATCH = 100
LEDGER_FIELDS = ("mu_before", "sigma_before", "played_before", "mu", "sigma", "played", "repeats")


def differences(*, rebuild: bool = False) -> Iterator[str]:
    for match_ids in _batches(Match.objects.all()):
        for match_id in {match_id for match_id, _ in _faults(match_ids)}:
            yield from _confirm(match_id, rebuild)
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


def _faults(match_ids: list[UUID], *, rebuild: bool = False) -> Iterator[tuple[UUID, str]]:
    games = Game.objects.filter(seats__match__in=match_ids).annotate(match_id=F("seats__match"))
    for game in games.filter(bot__isnull=False):
        for fault in faults_in([game], []):
            yield game.match_id, f"a bot's {fault}"
            if rebuild:
                fault.correct()

    astray = games.annotate(is_voided=F("seats__match__voided")).exclude(
        hole__voided=F("is_voided")
    )
    for match_id, hole, voided in set(astray.values_list("match_id", "hole", "is_voided")):
        yield match_id, "it and a hole of it disagree about whether it is voided"
        if rebuild:
            Hole.objects.filter(pk=hole).update(voided=voided)

    yield from _faults_in_seats(match_ids, rebuild)


def _faults_in_seats(match_ids: list[UUID], rebuild: bool) -> Iterator[tuple[UUID, str]]:
    sql.add_totals(every_seat := list(Seat.objects.filter(match__in=match_ids).order_by("pk")))
    seats_of = defaultdict(list)
    for seat in every_seat:
        seats_of[seat.match_id].append(seat)
    matches = Match.objects.filter(pk__in=match_ids)
    for match_id, status, size in matches.values_list("pk", "status", "size"):
        seats = seats_of[match_id]
        if size != len(seats):
            yield match_id, f"it counts {size} seats, and has {len(seats)}"
            if rebuild:
                matches.filter(pk=match_id).update(size=len(seats))
        held, earned = [seat.place for seat in seats], turns.places(seats)
        if status == MatchStatus.FINISHED and held != earned:
            yield match_id, f"its places are {held}, and its scores give {earned}"
            for seat, place in zip(seats, earned, strict=True):
                seat.place, seat.standing = place, seat.total
            if rebuild:
                Seat.objects.bulk_update(seats, ["place", "standing"])


@transaction.atomic
def _confirm(match_id: UUID, rebuild: bool) -> list[str]:
    match = lock(match_id)
    faults = [fault for _, fault in _faults([match_id], rebuild=rebuild)]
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
