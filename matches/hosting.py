"""What the host, or an organiser of its club, can do to an open match."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F, Min, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound, PermissionDenied

from accounts import players
from accounts.models import Player
from leaderboards.clubs import membership
from matches import hosts, lobby, turns
from matches.changing import changing
from matches.errors import Conflict
from matches.models import Match, MatchStatus, Seat
from matches.reading import NO_SUCH_MATCH
from matches.state import MatchState

#: A tee time that is started earlier than this counts as moved, so its club is told.
EARLY = timedelta(minutes=5)
LOBBY = Q(status=MatchStatus.OPEN, starts_at=None, invite_code__isnull=False)


def start(player: Player, match_id: UUID) -> MatchState:
    with _managing(player, match_id) as state:
        match, now = state.match, timezone.now()
        if match.status != MatchStatus.PLAYING:
            lobby.require_open(match)
            if not turns.has_enough_players(state):
                raise Conflict(
                    _("A match needs at least two players. Invite someone, or add a bot.")
                )
            if match.starts_at and match.starts_at - now > EARLY:
                match.starts_at = match.moved_at = now
            turns.start(state, now)
    return state


def change(
    player: Player, match_id: UUID, name: str | None = None, starts_at: datetime | None = None
) -> MatchState:
    with _managing(player, match_id) as state:
        match = state.match
        lobby.require_open(match)
        if match.is_quick:
            raise Conflict(_("A quick match has no name and no tee time."))
        if name is not None:
            match.name = name
        if starts_at and starts_at != match.starts_at:
            match.moved_at = timezone.now() if match.starts_at else None
            match.starts_at, match.expires_at = starts_at, None
    return state


def cancel(player: Player, match_id: UUID) -> None:
    with _managing(player, match_id) as state:
        if state.match.status != MatchStatus.CANCELLED:
            lobby.require_open(state.match)
            turns.close(state, MatchStatus.CANCELLED, timezone.now())


def add_bot(player: Player, match_id: UUID, bot: str) -> MatchState:
    """A quick match that takes a bot stops waiting for a person, and is no longer rated."""
    with _managing(player, match_id) as state:
        lobby.require_room(state.match)
        state.add_seats(Seat(bot=bot))
        if state.match.is_quick:
            state.match.rated = False
            turns.start(state, timezone.now())
    return state


def remove_bot(player: Player, match_id: UUID, bot: str) -> None:
    """Of several bots of one name, the last to be added goes."""
    with _managing(player, match_id) as state:
        lobby.require_open(state.match)
        seats = [seat for seat in state.bots if seat.bot == bot]
        if not seats:
            raise NotFound(_("That bot is not in the match."))
        state.remove_seat(seats[-1])


@transaction.atomic
def remove_player(player: Player, match_id: UUID, removed_id: UUID | None) -> None:
    if removed_id == player.pk:
        lobby.leave(player, match_id)
        return
    players.lock_all([removed_id] if removed_id else [])
    with _managing(player, match_id) as state:
        lobby.require_open(state.match)
        admissions = state.match.admissions
        seat = state.seat_of(removed_id)
        if removed_id is None or not (seat or admissions.filter(player=removed_id).exists()):
            raise NotFound(_("That player is not in the match."))
        if seat:
            state.remove_seat(seat)
        if state.match.host_id == removed_id:  # Of reserved seats, a host needs none.
            state.match.host_id = None
        admissions.update_or_create(player_id=removed_id, defaults={"admitted": False})
        state.note_news()


def call_the_roll(looking: Mapping[UUID, Collection[UUID | None]]) -> None:
    """Note who is looking at each lobby among these matches, and pass on those whose host is not.

    It takes a few statements for any number of them, and locks only a lobby that changes hands.
    """
    now = timezone.now()
    people = Seat.objects.filter(
        match__in=Match.objects.filter(LOBBY, pk__in=looking, size__gt=1, reserved=False),
        player__isnull=False,
    )
    everyone = {player for players in looking.values() for player in players if player}
    unnoted = people.filter(player__in=everyone).exclude(seen_at__gt=now - hosts.ROLL_CALL / 2)
    rows = unnoted.values_list("pk", "match", "player")
    if not (seen := [seat for seat, match, player in rows if player in looking[match]]):
        return
    with transaction.atomic():
        free = Seat.objects.filter(pk__in=seen).select_for_update(no_key=True, skip_locked=True)
        Seat.objects.filter(pk__in=list(free.values_list("pk", flat=True))).update(seen_at=now)
    present = people.exclude(seen_at__lte=now - hosts.ABSENT_AFTER)
    first = Seat.objects.filter(pk__in=present.values("match").annotate(n=Min("pk")).values("n"))
    for match_id in first.exclude(player=F("match__host")).values_list("match", flat=True):
        with changing(match_id):
            pass  # Saving a match chooses its host.


@contextmanager
def _managing(player: Player, match_id: UUID) -> Iterator[MatchState]:
    with changing(match_id) as state:
        match, seat, now = state.match, state.seat_of(player.pk), timezone.now()
        if seat:
            seat.seen_at = now
        is_host = player.pk == hosts.host_of(match, state.people, now) or (seat and match.is_quick)
        if not (is_host or membership.may_organise(player, match.club)):
            if not (seat or player.memberships.filter(club=match.club_id).exists()):
                raise NotFound(NO_SUCH_MATCH)
            raise PermissionDenied(_("Only the host, or the club's organisers, can do that."))
        yield state
