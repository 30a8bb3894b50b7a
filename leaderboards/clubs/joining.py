"""Getting into a club: at once, or after an organiser's approval."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.exceptions import APIException, NotFound

from accounts import players
from accounts.models import Player
from leaderboards.clubs import membership
from leaderboards.clubs.invitations import invited_to
from leaderboards.clubs.roles import Role, place_in_line
from leaderboards.models import Club, Ending, JoinRequest, Membership

MAX_MEMBERS = 500
MAX_REQUESTS = 500
NOT_WAITING = gettext_lazy("That player is not waiting to join the club.")


class ClubFull(APIException):
    status_code = 409
    default_code = "club_full"
    default_detail = format_lazy(gettext_lazy("That club already has {n} members."), n=MAX_MEMBERS)


@transaction.atomic
def join(player: Player, invite_code: str) -> Club | JoinRequest:
    """The club if the player is now in it, or else their request to join."""
    players.lock(player)
    club = invited_to(Club.objects.select_for_update(), invite_code)
    if club.memberships.filter(player=player).exists():
        return club
    removed = _was_removed(player, club)
    if not (club.approval or removed):
        _add(club, player.pk)
        return club
    _require_room(club)
    if club.requests.exclude(player=player).count() >= MAX_REQUESTS:
        raise ClubFull(
            _("That club already has {n} people waiting to join.").format(n=MAX_REQUESTS)
        )
    return club.requests.get_or_create(player=player, defaults={"removed_before": removed})[0]


@transaction.atomic
def admit(organiser: Player, club_id: UUID, player_id: UUID | None) -> Club:
    """Admitting someone who is already in changes nothing."""
    players.lock_all([player_id] if player_id else [])
    club = membership.organised_by(organiser, club_id)
    if player_id and club.requests.filter(player=player_id).exists():
        _add(club, player_id)
    elif all(member.pk != player_id for member in club.members):
        raise NotFound(NOT_WAITING)
    return club


@transaction.atomic
def refuse(player: Player, club_id: UUID, player_id: UUID | None) -> None:
    """Take back one's own request, or as an organiser refuse another's."""
    if player_id != player.pk:
        membership.organised_by(player, club_id)
    if not player_id or not JoinRequest.objects.filter(club=club_id, player=player_id).delete()[0]:
        raise NotFound(NOT_WAITING)


def take_guests_places(guest: Player, account: Player) -> None:
    """The account takes the guest's places and requests. Both players are locked."""
    for club in membership.lock_clubs_of(guest):
        places = club.memberships.filter(player__in=[guest, account])
        held = {place.player_id: place for place in places}
        if not held:
            _take_place_outside(club, guest, account)
        elif guest.pk not in held:
            club.requests.filter(player=guest).delete()
        elif not may_take_place(account, club):
            club.requests.get_or_create(player=account, defaults={"removed_before": True})
            membership.leave(club, guest)
        else:
            _merge_places(club, held[guest.pk], held.get(account.pk), account)


def may_take_place(account: Player, club: Club) -> bool:
    """Joining as a guest is no way around an organiser's approval."""
    return club.memberships.filter(player=account).exists() or not _was_removed(account, club)


def _merge_places(club: Club, guests: Membership, own: Membership | None, account: Player) -> None:
    """The account keeps the older of the two places, and the higher of their roles."""
    club.past_memberships.create(player=guests.player, joined_at=guests.joined_at)
    both = [guests, own] if own else [guests]
    higher = min(both, key=lambda place: place_in_line(place.role, place.appointed_at))
    older = min(place.pk for place in both)
    club.memberships.filter(pk__in=[place.pk for place in both if place.pk != older]).delete()
    club.memberships.filter(pk=older).update(
        player=account,
        role=higher.role,
        appointed_at=higher.appointed_at,
        # The account is not back-dated, or it could take titles that were won before it came.
        joined_at=own.joined_at if own else timezone.now(),
    )
    club.requests.filter(player=account).delete()


def _take_place_outside(club: Club, guest: Player, account: Player) -> None:
    """A removed guest's account has to wait as they would, and keeps their place in the queue."""
    if _was_removed(guest, club):
        now = timezone.now()
        club.past_memberships.create(
            player=account, joined_at=now, left_at=now, ending=Ending.REMOVED
        )
    if club.requests.filter(player=guest).delete()[0]:
        removed = _was_removed(account, club)
        club.requests.update_or_create(player=account, defaults={"removed_before": removed})


def _was_removed(player: Player, club: Club) -> bool:
    last_stay = club.past_memberships.filter(player=player).order_by("pk").last()
    return last_stay is not None and last_stay.ending != Ending.LEFT


def _add(club: Club, player_id: UUID) -> None:
    _require_room(club)
    Membership.objects.create(club=club, player_id=player_id, role=Role.MEMBER)
    club.requests.filter(player=player_id).delete()


def _require_room(club: Club) -> None:
    if club.memberships.count() >= MAX_MEMBERS:
        raise ClubFull
