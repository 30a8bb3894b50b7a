"""Private clubs. Every change is made under the club's lock, taken after the player's."""

from uuid import UUID

from django.db import transaction
from django.db.models import Prefetch, Q, prefetch_related_objects
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.exceptions import NotFound, PermissionDenied, ValidationError

from accounts import players
from accounts.models import Player
from api.fields import read_id
from languages import catalogues
from leaderboards.clubs.invitations import new_invite_code
from leaderboards.clubs.roles import Role
from leaderboards.models import Club, Ending, Membership

NO_SUCH_CLUB = gettext_lazy("There is no such club.")
ONLY_ORGANISERS = gettext_lazy("Only the club's organisers can do that.")
MEMBERS = Prefetch("memberships", Membership.objects.select_related("player"))


def own_club(player: Player, club_id: UUID | None, *, lock: bool = False) -> Club:
    """An outsider gets the same answer as for a club that does not exist."""
    clubs = Club.objects.select_for_update() if lock else Club.objects.all()
    club = clubs.prefetch_related(MEMBERS).filter(pk=club_id).first() if club_id else None
    if club is None or player not in club.members:
        raise NotFound(NO_SUCH_CLUB)
    return club


def may_organise(player: Player, club: Club | None) -> bool:
    """The owner and the organisers run competitions and tee times, and admit members."""
    if club is None:
        return False
    prefetch_related_objects([club], MEMBERS)
    return club.role_of(player) in (Role.OWNER, Role.ORGANISER)


def organised_by(organiser: Player, club_id: UUID, *, lock: bool = True) -> Club:
    club = own_club(organiser, club_id, lock=lock)
    if not may_organise(organiser, club):
        raise PermissionDenied(ONLY_ORGANISERS)
    return club


def managed_by(owner: Player, club_id: UUID, *, lock: bool = True) -> Club:
    club = own_club(owner, club_id, lock=lock)
    if club.owner != owner:
        raise PermissionDenied(_("Only the club's owner can do that."))
    return club


def lock_clubs_of(player: Player) -> list[Club]:
    """Those that a locked player is in, was in or waits to join, in the order of their ids."""
    theirs = Q(pk__in=player.memberships.values("club"))
    theirs |= Q(pk__in=player.join_requests.values("club"))
    theirs |= Q(pk__in=player.past_memberships.values("club"))
    return list(Club.objects.filter(theirs).select_for_update().order_by("pk"))


def named_player(caller: Player, player_id: str) -> UUID | None:
    """The player in a route, which is an id or `me`."""
    return caller.pk if player_id == "me" else read_id(player_id)


def member_of(club: Club, player_id: UUID | None) -> Player:
    member = next((member for member in club.members if member.pk == player_id), None)
    if member is None:
        raise NotFound(_("That player is not in the club."))
    return member


@transaction.atomic
def create_club(player: Player, name: str) -> Club:
    players.lock(player)
    club = Club.objects.create(
        name=name, invite_code=new_invite_code(), language=catalogues.current()
    )
    club.memberships.create(player=player, role=Role.OWNER)
    return club


@transaction.atomic
def change(
    owner: Player,
    club_id: UUID,
    name: str | None = None,
    approval: bool | None = None,
    language: str | None = None,
) -> Club:
    club = managed_by(owner, club_id)
    club.name = name or club.name
    club.language = language or club.language
    club.approval = club.approval if approval is None else approval
    club.save()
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
def set_role(owner: Player, club_id: UUID, member_id: UUID | None, role: str) -> Club:
    """An owner who hands the club over stays on as an organiser."""
    club = managed_by(owner, club_id)
    member, places = member_of(club, member_id), Membership.objects.filter(club=club)
    if club.role_of(member) == role:
        return club
    if member == owner:
        raise ValidationError({"role": [_("Hand the club over to another member first.")]})
    if role == Role.OWNER and not member.can_act:
        raise ValidationError(
            {"role": [_("That member is banned or long gone, so cannot own it.")]}
        )
    # Someone who stands in for the owner must stay ahead of those whom they appoint.
    places.filter(player=owner, role=Role.MEMBER).update(
        role=Role.ORGANISER, appointed_at=timezone.now()
    )
    if role == Role.OWNER:
        places.filter(role=Role.OWNER).update(role=Role.ORGANISER)
    appointed_at = None if role == Role.MEMBER else timezone.now()
    places.filter(player=member).update(role=role, appointed_at=appointed_at)
    return club


@transaction.atomic
def remove_member(
    player: Player, club_id: UUID, member_id: UUID | None, *, strike_off: bool = False
) -> None:
    """Leave, or as an organiser remove someone else."""
    if member_id == player.pk:
        leave(own_club(player, club_id, lock=True), player)
        return
    club = organised_by(player, club_id)
    member = member_of(club, member_id)
    if club.owner != player and may_organise(member, club):
        raise PermissionDenied(_("Only the club's owner can remove an organiser."))
    leave(club, member, Ending.STRUCK_OFF if strike_off else Ending.REMOVED)


def leave(club: Club, player: Player, ending: Ending = Ending.LEFT) -> None:
    """Take a player out of a locked club, which ends with its last member."""
    if place := Membership.objects.filter(club=club, player=player).first():
        club.past_memberships.create(player=player, joined_at=place.joined_at, ending=ending)
        place.delete()
    if ending == Ending.STRUCK_OFF:
        club.past_memberships.filter(player=player).update(ending=ending)
    if not Membership.objects.filter(club=club).exists():
        club.delete()


def leave_all(player: Player) -> None:
    """For a locked player whose account is being deleted."""
    clubs = Club.objects.filter(pk__in=player.memberships.values("club"))
    for club in clubs.select_for_update().order_by("pk"):
        leave(club, player)
