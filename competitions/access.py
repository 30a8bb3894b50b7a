"""Finding a competition for someone who may see it, or change it."""

from uuid import UUID

from django.utils.translation import gettext_lazy
from rest_framework.exceptions import NotFound, PermissionDenied

from accounts.models import Player
from competitions import settling
from competitions.models import Competition
from leaderboards.clubs import membership
from leaderboards.models import Club

NO_SUCH_COMPETITION = gettext_lazy("There is no such competition.")


def seen_by(player: Player, competition_id: UUID) -> Competition:
    """An outsider gets the same answer as for a competition that does not exist."""
    own = Competition.objects.filter(pk=competition_id, club__memberships__player=player)
    found = own.with_status().select_related("club").first()
    if found and not found.is_league:
        settling.settle(own)
        found = own.with_status().select_related("club").first()
    if found is None:
        raise NotFound(NO_SUCH_COMPETITION)
    return found


def locked_for(player: Player, competition_id: UUID) -> Competition:
    """With its club locked and settled, and that club's members loaded."""
    own = Competition.objects.filter(pk=competition_id, club__memberships__player=player)
    club_id = own.values_list("club", flat=True).first()
    if club_id is None:
        raise NotFound(NO_SUCH_COMPETITION)
    club = membership.own_club(player, club_id, lock=True)
    settling.settle_club(club_id)
    return club.competitions.with_status().get(pk=competition_id)


def require_organiser(player: Player, club: Club) -> None:
    if not membership.may_organise(player, club):
        raise PermissionDenied(membership.ONLY_ORGANISERS)
