"""Looking at matches. Whoever looks first after a deadline moves the match on."""

import logging
from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta
from uuid import UUID

from django.db.models.functions import Now
from django.utils import timezone
from rest_framework.exceptions import NotFound

from api.problems import DATABASE_DOWN
from api.streams import Snapshot, Version
from matches import quick
from matches.changing import catch_up
from matches.models import Match, MatchStatus
from matches.reading import read, read_many
from matches.snapshots import Shown, Viewer, snapshots

logger = logging.getLogger(__name__)

SWEEP_BATCH = 500
#: A finished match's streams stay open this long, to carry the offer of a rematch.
REMATCH_WATCH = timedelta(minutes=10)
_VERSIONS = Match.objects.values_list("pk", "version", "due_at")


def look(match_id: UUID) -> Match:
    return _up_to_date(read(match_id))


def look_at_many(match_ids: Sequence[UUID]) -> list[Match]:
    matches = read_many(match_ids)
    return [_up_to_date(matches[match_id]) for match_id in match_ids if match_id in matches]


def sweep() -> None:
    """Look at the matches that are due, for the sake of those that nobody is looking at."""
    due = Match.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    for match_id in list(due.values_list("pk", flat=True)[:SWEEP_BATCH]):
        try:
            look(match_id)
        except DATABASE_DOWN:
            raise
        except Exception:  # One damaged match must not stop the clocks of the rest.
            logger.exception("Match %s could not be moved on.", match_id)


def _up_to_date(match: Match) -> Match:
    if not match.is_due(timezone.now()):
        return match
    if match.is_quick and match.status == MatchStatus.OPEN:
        quick.pair_waiting()
    return read(catch_up(match.pk).pk)


def versions(keys: Collection[UUID]) -> Mapping[UUID, Version]:
    return {pk: Version(n, due_at) for pk, n, due_at in _VERSIONS.filter(pk__in=keys)}


def recent_versions(keys: Collection[UUID], seconds: float) -> Mapping[UUID, Version]:
    rows = _VERSIONS.filter(changed_at__gt=Now() - timedelta(seconds=seconds))
    return {pk: Version(n, due_at) for pk, n, due_at in rows if pk in keys}


def snapshot_of(key: UUID, viewers: Collection[Viewer]) -> Snapshot | None:
    try:
        match = look(key)
    except NotFound:
        return None
    quick.note_watching(match, viewers)
    return _snapshot(*snapshots([(match, viewers)])[0])


def snapshots_of(viewers: Mapping[UUID, Collection[Viewer]]) -> Mapping[UUID, Snapshot]:
    """Many at once, as they stand, waiting for no lock."""
    matches = read_many(viewers.keys()).values()
    views = [(match, viewers[match.pk]) for match in matches if not match.merged_into_id]
    return {match.pk: _snapshot(match, shown) for match, shown in snapshots(views) if match.size}


def _snapshot(match: Match, shown: Mapping[Viewer, Shown]) -> Snapshot:
    is_last = match.status == MatchStatus.CANCELLED or bool(
        match.finished_at and match.finished_at + REMATCH_WATCH < timezone.now()
    )
    return Snapshot(match.version, shown, is_last, match.pk)
