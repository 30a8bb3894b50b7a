"""Opening, joining, starting and leaving matches."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from rest_framework.exceptions import NotFound, PermissionDenied, ValidationError

from accounts import players
from accounts.models import Player
from golf.errors import Closed
from golf.modes import MatchOptions
from leaderboards.clubs.invitations import invite_code_in, new_invite_code
from leaderboards.models import Club, Membership
from matches import turns
from matches.changing import changing
from matches.errors import Conflict, TooManyMatches
from matches.models import Match, MatchStatus, Seat
from matches.reading import NO_SUCH_MATCH, read
from matches.state import MatchState

LOBBY_LIFETIME = timedelta(hours=1)
NO_SUCH_INVITATION = "No match has that invite code."


@transaction.atomic
def create_match(
    player: Player,
    address: str,
    *,
    bots: Sequence[str] = (),
    club: UUID | None = None,
    starts_at: datetime | None = None,
    **choices: Any,
) -> MatchState:
    player = players.lock_active(player)
    if club and not _lock_own_club(player, club):
        raise ValidationError({"club": ["You are in no such club."]})
    return open_match(
        [Seat(player=player), *(Seat(bot=bot) for bot in bots)],
        address,
        invite_code=new_invite_code(),
        club_id=club,
        starts_at=starts_at,
        expires_at=None if starts_at else timezone.now() + LOBBY_LIFETIME,
        **choices,
    )


def open_match(seats: Sequence[Seat], address: str, **fields: Any) -> MatchState:
    """Make a match for the locked player in the first seat."""
    digest = salted_hmac("match address", address, algorithm="sha256").hexdigest()[:32]
    check_player_limit(seats[0])
    limit = settings.GOLF_MATCHES_PER_ADDRESS
    unfinished = Match.objects.filter(finished_at=None, address_digest=digest)
    if settings.GOLF_RATE_LIMITS and unfinished.count() >= limit:
        raise TooManyMatches(f"Your network already has {limit} unfinished matches.")
    now = timezone.now()
    state = MatchState(Match.objects.create(address_digest=digest, due_at=now, **fields), [])
    state.add_seats(*seats)
    state.save(now)
    return state


def check_player_limit(seat: Seat) -> None:
    limit = settings.GOLF_MATCHES_PER_PLAYER
    held = Seat.objects.filter(player=seat.player, left=False, match__finished_at=None)
    if settings.GOLF_RATE_LIMITS and held.count() >= limit:
        raise TooManyMatches(f"You are already in {limit} unfinished matches. Leave one first.")


def invited_to(invite_code: str) -> UUID:
    code = invite_code_in(invite_code) or ""  # None would find the quick matches.
    match_id = Match.objects.filter(invite_code=code).values_list("pk", flat=True).first()
    if match_id is None:
        raise NotFound(NO_SUCH_INVITATION)
    return match_id


@transaction.atomic
def join(player: Player, match_id: UUID) -> MatchState:
    """Someone who is already in the match just gets it again."""
    player = players.lock_active(player)
    with changing(match_id) as state:
        seat = state.seat_of(player.pk)
        if seat is None or seat.left or state.match.status == MatchStatus.CANCELLED:
            _require_room(state)
            seat = Seat(player=player)
            check_player_limit(seat)
            state.add_seats(seat)
    return state


def add_bot(player: Player, match_id: UUID, bot: str) -> MatchState:
    """A quick match that takes a bot stops waiting for a person, and is no longer rated."""
    with changing(match_id) as state:
        _require_host(state, player)
        _require_room(state)
        state.add_seats(Seat(bot=bot))
        if state.match.is_quick:
            state.match.rated = False
            turns.start(state, timezone.now())
    return state


def start(player: Player, match_id: UUID) -> MatchState:
    with changing(match_id) as state:
        _require_host(state, player)
        if state.match.status != MatchStatus.PLAYING:
            _require_open(state)
            if len(state.seats) < turns.MIN_PLAYERS:
                raise Conflict("A match needs at least two players. Invite someone, or add a bot.")
            turns.start(state, timezone.now())
    return state


def leave(player: Player, match_id: UUID) -> None:
    with changing(match_id) as state:
        seat = _own_seat(state, player)
        if state.match.status == MatchStatus.OPEN and len(state.people) > 1:
            state.remove_seat(seat)
        elif not state.match.finished_at:
            seat.left = True


@transaction.atomic
def rematch(player: Player, match_id: UUID, address: str) -> tuple[MatchState, bool]:
    """The new match that all of a match's players share, and whether this call opened it."""
    player = players.lock_active(player)
    club = read(match_id).club_id
    if club and not _lock_own_club(player, club):
        club = None
    with changing(match_id) as state:
        match = state.match
        _own_seat(state, player)
        if not match.finished_at:
            raise Conflict("This match is not over yet.")
        if match.rematch_id:
            with changing(match.rematch_id) as existing:
                was_cancelled = existing.match.status == MatchStatus.CANCELLED
            if not was_cancelled:
                return join(player, match.rematch_id), False
        new = create_match(
            player,
            address,
            bots=[seat.bot for seat in state.bots],
            club=club,
            rules=match.rules,
            holes=match.holes,
            seconds=match.seconds,
        )
        match.rematch_id = new.match.pk
    return new, True


def _lock_own_club(player: Player, club_id: UUID) -> bool:
    own = Membership.objects.filter(player=player).values("club")
    return Club.objects.select_for_update(no_key=True).filter(pk=club_id, pk__in=own).exists()


def _own_seat(state: MatchState, player: Player) -> Seat:
    if seat := state.seat_of(player.pk):
        return seat
    raise NotFound(NO_SUCH_MATCH)


def _require_host(state: MatchState, player: Player) -> None:
    if _own_seat(state, player) is not state.host and not state.match.is_quick:
        raise PermissionDenied("Only the host can do that.")


def _require_open(state: MatchState) -> None:
    if state.match.status == MatchStatus.CANCELLED:
        raise Closed("This match has been cancelled.")
    if state.match.status != MatchStatus.OPEN:
        raise Closed(f"This match has already {'ended' if state.match.finished_at else 'started'}.")


def _require_room(state: MatchState) -> None:
    _require_open(state)
    if len(state.seats) >= MatchOptions.max_players:
        raise Conflict(f"This match is full: it has {MatchOptions.max_players} players.")
