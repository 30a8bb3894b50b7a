"""Private clubs. Every change is made under the club's lock, taken after the player's."""

from uuid import UUID

from django.db import transaction
from django.db.models import Prefetch, prefetch_related_objects
from django.utils import timezone
from rest_framework.exceptions import APIException, NotFound, PermissionDenied

from accounts import players
from accounts.models import Player
from leaderboards.clubs.invitations import invited_to, new_invite_code
from leaderboards.models import Club, Membership

MAX_MEMBERS = 500
NO_SUCH_CLUB = "There is no such club."
MEMBERS = Prefetch("memberships", Membership.objects.select_related("player__handicap"))


class ClubFull(APIException):
    status_code = 409
    default_code = "club_full"
    default_detail = f"That club already has {MAX_MEMBERS} members."


def own_club(player: Player, club_id: UUID | None, *, lock: bool = False) -> Club:
    """An outsider gets the same answer as for a club that does not exist."""
    clubs = Club.objects.select_for_update() if lock else Club.objects.all()
    club = clubs.prefetch_related(MEMBERS).filter(pk=club_id).first() if club_id else None
    if club is None or player not in club.members:
        raise NotFound(NO_SUCH_CLUB)
    return club


@transaction.atomic
def create_club(player: Player, name: str) -> Club:
    players.lock(player)
    club = Club.objects.create(name=name, invite_code=new_invite_code())
    club.memberships.create(player=player)
    return club


@transaction.atomic
def join(player: Player, invite_code: str) -> Club:
    players.lock(player)
    club = invited_to(Club.objects.select_for_update(), invite_code)
    if not club.memberships.filter(player=player).exists():
        if club.memberships.count() >= MAX_MEMBERS:
            raise ClubFull
        club.memberships.create(player=player)
    prefetch_related_objects([club], MEMBERS)
    return club


@transaction.atomic
def rename(owner: Player, club_id: UUID, name: str) -> Club:
    club = managed_by(owner, club_id)
    club.name = name
    club.save(update_fields=["name"])
    return club


@transaction.atomic
def renew_invite(owner: Player, club_id: UUID) -> Club:
    club = managed_by(owner, club_id)
    club.invite_code = new_invite_code()
    club.save(update_fields=["invite_code"])
    return club


@transaction.atomic
def end(owner: Player, club_id: UUID) -> None:
    managed_by(owner, club_id).delete()


@transaction.atomic
def remove_member(player: Player, club_id: UUID, member_id: str) -> None:
    """Leave, or as the owner remove someone else."""
    if member_id in ("me", str(player.pk)):
        leave(own_club(player, club_id, lock=True), player)
        return
    club = managed_by(player, club_id)
    member = next((member for member in club.members if str(member.pk) == member_id), None)
    if member is None:
        raise NotFound("That player is not in the club.")
    leave(club, member)


def leave_all(player: Player) -> None:
    """For a locked player whose account is being deleted."""
    for club in _lock_clubs_of(player):
        leave(club, player)


def take_guests_places(guest: Player, account: Player) -> None:
    """The account takes each of the guest's places, or keeps its own if that is the older."""
    for club in _lock_clubs_of(guest):
        places = club.memberships.filter(player__in=[guest, account])
        if guests_place := places.filter(player=guest).first():
            club.past_memberships.create(player=guest, joined_at=guests_place.joined_at)
            # The account is not back-dated, or it could take titles that were won before it came.
            own_place = places.filter(player=account).first()
            joined_at = own_place.joined_at if own_place else timezone.now()
            places.exclude(pk=places[0].pk).delete()
            places.update(player=account, joined_at=joined_at)


def runs_a_club(player: Player) -> bool:
    """Whether the player is the active owner of a club that others have joined."""
    clubs = Club.objects.filter(memberships__player=player).prefetch_related(MEMBERS)
    return player.can_act and any(len(club.members) > 1 and club.owner == player for club in clubs)


def leave(club: Club, player: Player) -> None:
    """Take a player out of a locked club, which ends with its last member."""
    if place := Membership.objects.filter(club=club, player=player).first():
        club.past_memberships.create(player=player, joined_at=place.joined_at)
        place.delete()
    if not Membership.objects.filter(club=club).exists():
        club.delete()


def _lock_clubs_of(player: Player) -> list[Club]:
    clubs = Club.objects.filter(pk__in=player.memberships.values("club"))
    return list(clubs.select_for_update().order_by("pk"))


def managed_by(owner: Player, club_id: UUID, *, lock: bool = True) -> Club:
    club = own_club(owner, club_id, lock=lock)
    if club.owner != owner:
        raise PermissionDenied("Only the club's owner can do that.")
    return club
