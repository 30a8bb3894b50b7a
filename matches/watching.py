"""Looking at matches. Whoever looks first after a deadline moves the match on."""

import logging
from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta
from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from rest_framework.exceptions import NotFound

from api import arrivals
from api.problems import DATABASE_DOWN
from api.streams import Snapshot, Version, Viewer
from matches import hosting, hosts, quick, sql
from matches.changing import catch_up
from matches.models import Match, MatchStatus
from matches.reading import read, read_many
from matches.snapshots import snapshots, without_invite_code

logger = logging.getLogger(__name__)

SWEEP_BATCH = 500
#: A finished match's streams stay open this long, to carry the offer of a rematch.
REMATCH_WATCH = timedelta(minutes=10)


def look(match_id: UUID) -> Match:
    [match] = _up_to_date([read(match_id)])
    return match


def look_at_many(match_ids: Sequence[UUID]) -> list[Match]:
    matches = read_many(match_ids)
    return _up_to_date([matches[match_id] for match_id in match_ids if match_id in matches])


def sweep() -> None:
    """Look at the matches that are due, for the sake of those that nobody is looking at."""
    # A worker cannot see the lines that wait in a web process, so it leaves time for them.
    overdue = Q(turns_at=None) | Q(due_at__lte=timezone.now() - arrivals.LONGEST_HOLD)
    due = Match.objects.filter(overdue, due_at__lte=timezone.now()).order_by("due_at")
    for match_id in list(due.values_list("pk", flat=True)[:SWEEP_BATCH]):
        try:
            look(match_id)
        except DATABASE_DOWN:
            raise
        except Exception:  # One damaged match must not stop the clocks of the rest.
            logger.exception("Match %s could not be moved on.", match_id)


def _up_to_date(matches: list[Match]) -> list[Match]:
    heard, unhosted = arrivals.heard_until(), hosts.with_outsiders_as_hosts(matches)
    return [
        _caught_up(match) if match.is_due(heard) or match.pk in unhosted else match
        for match in matches
    ]


def _caught_up(match: Match) -> Match:
    if match.is_quick and match.is_open:
        quick.pair_waiting()
    return read(catch_up(match.pk).pk)


def versions(keys: Collection[UUID]) -> Mapping[UUID, Version]:
    rows = Match.objects.filter(pk__in=keys).values_list(*sql.VERSION_FIELDS)
    return {pk: Version(number, due_at, stage) for pk, number, due_at, *stage in rows}


def recent_versions(keys: Collection[UUID], seconds: float) -> Mapping[UUID, Version]:
    rows = sql.versions_changed_within(seconds)
    return {pk: Version(number, due_at, stage) for pk, number, due_at, *stage in rows if pk in keys}


def snapshot_of(key: UUID, viewers: Collection[Viewer]) -> Snapshot | None:
    try:
        match = look(key)
    except NotFound:
        return None
    quick.note_watching(match, players := [one.player for one in viewers if one.player])
    if match.is_lobby:
        hosting.call_the_roll({match.pk: players})
    return _snapshots([(match, viewers)])[match.pk]


def note_streams(viewers: Mapping[UUID, Collection[Viewer]]) -> None:
    hosting.call_the_roll({key: {one.player for one in each} for key, each in viewers.items()})


def snapshots_of(viewers: Mapping[UUID, Collection[Viewer]]) -> Mapping[UUID, Snapshot]:
    """Many at once, as they stand, waiting for no lock."""
    matches = read_many(viewers.keys()).values()
    return _snapshots([(match, viewers[match.pk]) for match in matches if not match.merged_into_id])


def _snapshots(views: Sequence[tuple[Match, Collection[Viewer]]]) -> dict[UUID, Snapshot]:
    found, now = {}, timezone.now()
    taken = snapshots([(match, {one.player for one in viewers}) for match, viewers in views])
    for (_, viewers), (match, shown) in zip(views, taken, strict=True):
        data = {
            one: own if one.sees_invite_codes else without_invite_code(own)
            for one in viewers
            if (own := shown.get(one.player))
        }
        is_last = match.status == MatchStatus.CANCELLED or bool(
            match.finished_at and match.finished_at + REMATCH_WATCH < now
        )
        found[match.pk] = Snapshot(match.version, data, is_last, match.pk)
    return found
