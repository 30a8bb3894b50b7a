"""Entering a competition, withdrawing from it, and being disqualified."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound, PermissionDenied

from accounts.models import Player
from competitions import access
from competitions.models import Competition, CompetitionQuerySet, Entrant, Exit, Status
from competitions.results import Results, results_of
from golf.errors import Closed
from leaderboards.clubs import membership


@transaction.atomic
def enter(
    caller: Player,
    competition_id: UUID,
    player_id: UUID | None = None,
    *,
    only_if_new: bool = False,
) -> bool:
    """Enter oneself, or as an organiser another member. False if they were in already."""
    competition = access.locked_for(caller, competition_id)
    if player_id not in (None, caller.pk):
        access.require_organiser(caller, competition.club)
    player = membership.member_of(competition.club, player_id or caller.pk)
    if player.banned:
        raise PermissionDenied(_("That member is banned from the site."))
    results = results_of(competition)
    if results.standing_of(player.pk):
        return False
    entrant = competition.entrants.filter(player=player).first()
    if entrant and entrant.exit == Exit.DISQUALIFIED and player == caller:
        raise PermissionDenied(
            _("You were disqualified. Only another organiser can enter you again.")
        )
    if entrant and entrant.exit and only_if_new:
        raise PermissionDenied(_("That member withdrew or was disqualified."))
    if not takes_entries(results):
        raise Closed(_("This competition takes no more entries."))
    if competition.league_id:
        _take_back_place(competition, player)
    else:
        _add(competition, player, entrant)
    return True


def takes_entries(results: Results) -> bool:
    competition = results.competition
    if competition.is_league and competition.status == Status.PLAYING:
        return timezone.now() < results.times.closes_at
    return competition.status == Status.OPEN


def entered_by(player: Player) -> CompetitionQuerySet:
    """In the clubs that they are in, but for those that they withdrew or were put out of."""
    return Competition.objects.filter(
        entrants__player=player, entrants__exit="", club__memberships__player=player
    )


def is_competing(player: Player) -> bool:
    """Whether their Medals count in a competition just now. It costs most players one query."""
    if not player.entrants.exists():
        return False
    return entered_by(player).with_status().filter(Q(status=Status.PLAYING)).exists()


@transaction.atomic
def take_out(caller: Player, competition_id: UUID, player_id: UUID | None) -> None:
    """Withdraw, or as an organiser disqualify someone else. Doing it twice changes nothing."""
    competition = access.locked_for(caller, competition_id)
    if player_id != caller.pk:
        access.require_organiser(caller, competition.club)
    _put_out(
        competition, player_id, Exit.WITHDRAWN if player_id == caller.pk else Exit.DISQUALIFIED
    )


@transaction.atomic
def disqualify(competition: Competition, player_id: UUID) -> None:
    """For the site's staff, who may also disqualify the club's owner."""
    locked = access.locked_for(competition.club.owner, competition.pk)
    _put_out(locked, player_id, Exit.DISQUALIFIED)


def _put_out(competition: Competition, player_id: UUID | None, exit: Exit) -> None:
    entrant = competition.entrants.filter(player=player_id).first() if player_id else None
    if entrant is None:
        if not (player_id and results_of(competition).standing_of(player_id)):
            raise NotFound(_("That player is not in this competition."))
        entrant = Entrant(competition=competition, player_id=player_id)  # They have qualified.
    if exit == Exit.DISQUALIFIED or not entrant.exit:
        entrant.exit = exit
    entrant.exit_at = entrant.exit_at or timezone.now()
    entrant.save()


def _add(competition: Competition, player: Player, entrant: Entrant | None) -> None:
    """Lifting a disqualification undoes it. Any other return is a new entry, with no points."""
    entrant = entrant or Entrant(competition=competition, player=player)
    since = competition.club.memberships.get(player=player).joined_at
    if entrant.exit != Exit.DISQUALIFIED or entrant.entered_at < since:
        entrant.entered_at = timezone.now()
    entrant.exit, entrant.exit_at = "", None
    entrant.save()


def _take_back_place(knockout: Competition, player: Player) -> None:
    knockout.entrants.filter(player=player).delete()
    if not results_of(knockout).standing_of(player.pk):
        raise Closed(
            _("The places in this knock-out go to the leaders of “{league}”.").format(
                league=knockout.league
            )
        )
