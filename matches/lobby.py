"""Opening, joining and leaving matches."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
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
from matches.models import Admission, Match, MatchStatus, Seat
from matches.reading import NO_SUCH_MATCH, read
from matches.state import MatchState

LOBBY_LIFETIME = timedelta(hours=1)
NO_SUCH_INVITATION = gettext_lazy("No match has that invite code.")


@transaction.atomic
def create_match(
    player: Player,
    address: str,
    *,
    bots: Sequence[str] = (),
    club: UUID | None = None,
    reserved_for: Collection[UUID] | None = None,
    starts_at: datetime | None = None,
    **choices: Any,
) -> MatchState:
    """Someone who reserves the seats for others hosts the match without playing in it."""
    player = players.lock_active(player)
    if club and not _lock_own_club(player, club):
        raise ValidationError({"club": [_("You are in no such club.")]})
    if reserved_for is not None:
        members = Membership.objects.filter(club=club, player__in=reserved_for)
        if members.count() != len(reserved_for):
            raise ValidationError({"players": [_("Each must be a member of the match's club.")]})
    own_seat = [Seat(player=player)] if reserved_for is None or player.pk in reserved_for else []
    state = open_match(
        player,
        [*own_seat, *(Seat(bot=bot) for bot in bots)],
        address,
        host=player,
        invite_code=new_invite_code(),
        club_id=club,
        reserved=reserved_for is not None,
        starts_at=starts_at,
        expires_at=None if starts_at else timezone.now() + LOBBY_LIFETIME,
        **choices,
    )
    Admission.objects.bulk_create(
        Admission(match=state.match, player_id=each, admitted=True) for each in reserved_for or ()
    )
    return state


def open_match(player: Player, seats: Sequence[Seat], address: str, **fields: Any) -> MatchState:
    """Make a match for a locked player."""
    digest = salted_hmac("match address", address, algorithm="sha256").hexdigest()[:32]
    check_player_limit(player)
    limit = settings.GOLF_MATCHES_PER_ADDRESS
    unfinished = Match.objects.filter(finished_at=None, address_digest=digest)
    if settings.GOLF_RATE_LIMITS and unfinished.count() >= limit:
        raise TooManyMatches(_("Your network already has {n} unfinished matches.").format(n=limit))
    now = timezone.now()
    state = MatchState(Match.objects.create(address_digest=digest, due_at=now, **fields), [])
    state.add_seats(*seats)
    state.save(now)
    return state


def check_player_limit(player: Player) -> None:
    limit, unfinished = settings.GOLF_MATCHES_PER_PLAYER, Match.objects.filter(finished_at=None)
    seated = unfinished.filter(seats__player=player, seats__left=False).values("pk")
    hosted = unfinished.filter(host=player).values("pk")
    if settings.GOLF_RATE_LIMITS and seated.union(hosted).count() >= limit:
        raise TooManyMatches(
            _("You are already in {n} unfinished matches. Leave one first.").format(n=limit)
        )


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
            require_room(state.match)
            _require_admission(state.match, player)
            check_player_limit(player)
            state.add_seats(Seat(player=player))
            # There is no roll call while the host is alone, so their absence is timed from now.
            for each in state.people if len(state.people) == 2 else state.people[-1:]:
                each.seen_at = timezone.now()
    return state


def leave(player: Player, match_id: UUID) -> None:
    with changing(match_id) as state:
        give_up(state, _own_seat(state, player))


def give_up(state: MatchState, seat: Seat) -> None:
    """The last person to leave an open match cancels it, unless its seats are reserved."""
    match = state.match
    if match.is_open and (len(state.people) > 1 or match.reserved):
        state.remove_seat(seat)
    elif not match.finished_at:
        seat.left = True
        if match.is_open:
            turns.close(state, MatchStatus.CANCELLED, timezone.now())


@transaction.atomic
def rematch(player: Player, match_id: UUID, address: str) -> tuple[MatchState, bool]:
    """The new match that a match's players share, and whether this call opened it.

    Once that has gone ahead without the caller, or is over, they open another.
    """
    player = players.lock_active(player)
    club = read(match_id).club_id
    if club and not _lock_own_club(player, club):
        club = None
    with changing(match_id) as state:
        match = state.match
        _own_seat(state, player)
        if not match.finished_at:
            raise Conflict(_("This match is not over yet."))
        if match.rematch_id:
            with changing(match.rematch_id) as existing:
                seat = existing.seat_of(player.pk)
            if existing.match.is_open or (seat and not (seat.left or existing.match.finished_at)):
                return join(player, match.rematch_id), False
        new = create_match(
            player,
            address,
            bots=[seat.bot for seat in state.bots],
            club=club,
            name=match.name,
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


def require_open(match: Match) -> None:
    if match.status == MatchStatus.CANCELLED:
        raise Closed(_("This match has been cancelled."))
    if match.finished_at:
        raise Closed(_("This match has already ended."))
    if not match.is_open:
        raise Closed(_("This match has already started."))


def require_room(match: Match) -> None:
    require_open(match)
    if match.size >= MatchOptions.max_players:
        raise Conflict(
            _("This match is full: it has {n} players.").format(n=MatchOptions.max_players)
        )


def _require_admission(match: Match, player: Player) -> None:
    admitted = match.admissions.filter(player=player).values_list("admitted", flat=True).first()
    if admitted is False:
        raise PermissionDenied(_("You were removed from this match, so you cannot join it again."))
    if not match.reserved:
        return
    is_member = match.club_id is None or player.memberships.filter(club=match.club_id).exists()
    if not (admitted and is_member):
        raise PermissionDenied(_("The seats in this match are reserved for other players."))
