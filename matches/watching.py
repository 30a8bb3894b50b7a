"""Looking at matches. Whoever looks first after a deadline moves the match on."""

import logging
from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta
from uuid import UUID

from django.db.models.functions import Coalesce
from django.utils import timezone
from rest_framework.exceptions import NotFound

from api.problems import DATABASE_DOWN
from api.streams import Feed, Snapshot, Version
from matches import quick
from matches.changing import catch_up
from matches.models import Match, MatchStatus
from matches.snapshots import Viewer, snapshots
from matches.state import MatchState, read, read_many

logger = logging.getLogger(__name__)

SWEEP_BATCH = 500
#: A finished match's streams stay open this long, to carry the offer of a rematch.
REMATCH_WATCH = timedelta(minutes=10)


def look(match_id: UUID) -> MatchState:
    return _up_to_date(read(match_id))


def look_at_many(match_ids: Sequence[UUID]) -> list[MatchState]:
    states = read_many(match_ids)
    return [_up_to_date(states[match_id]) for match_id in match_ids if match_id in states]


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


def _up_to_date(state: MatchState) -> MatchState:
    if not state.is_due(timezone.now()):
        return state
    if state.match.is_quick and state.match.status == MatchStatus.OPEN:
        quick.pair_waiting()
    return catch_up(state.match.pk)


class MatchFeed(Feed[UUID]):
    def versions(self, keys: Collection[UUID]) -> Mapping[UUID, Version]:
        rows = Match.objects.filter(pk__in=keys).values_list(
            "pk",
            Coalesce("merged_into__version", "version"),
            Coalesce("merged_into__due_at", "due_at"),
        )
        return {match_id: Version(number, due_at) for match_id, number, due_at in rows}

    def snapshot(self, key: UUID, viewers: Collection[Viewer]) -> Snapshot | None:
        try:
            state = look(key)
        except NotFound:
            return None
        match = state.match
        is_last = match.status == MatchStatus.CANCELLED or bool(
            match.finished_at and match.finished_at + REMATCH_WATCH < timezone.now()
        )
        return Snapshot(match.version, snapshots([state], viewers)[0], is_last)


match_feed = MatchFeed()
