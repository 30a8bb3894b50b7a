"""What becomes of a player's entries when they are banned or deleted, or sign in as a guest.

Each is for a locked player, and takes the locks of all their clubs.
"""

from django.utils import timezone

from accounts.models import Player
from competitions import settling
from competitions.models import Competition, Exit, Format
from competitions.results import results_of
from leaderboards.clubs import joining, membership


def settle_before_change(player: Player) -> None:
    """A deletion needs no more: a seed with no entrant loses its tie."""
    clubs = membership.lock_clubs_of(player)
    unsettled = Competition.objects.filter(
        club__in=clubs, format=Format.KNOCKOUT, cancelled_at=None
    )
    for club_id in set(unsettled.values_list("club", flat=True)):
        settling.settle_club(club_id)


def before_ban(player: Player, banned: bool) -> None:
    """A lifted ban gives back a place in a league or a title, but not a tie that it lost."""
    settle_before_change(player)
    if banned:
        in_play = player.entrants.filter(competition__decides_on__isnull=False, exit="")
        in_play.update(exit=Exit.BANNED, exit_at=timezone.now())


def before_merge(guest: Player, account: Player) -> None:
    """Withdraw the guest wherever the account has an entry, or could not go on in their place."""
    settle_before_change(guest)
    entries = guest.entrants.filter(exit="")
    for each in Competition.objects.with_status().filter(pk__in=entries.values("competition")):
        if (
            each.entrants.filter(player=account).exists()
            or not results_of(each).standing_of(guest.pk)
            or not joining.may_take_place(account, each.club)
        ):
            entries.filter(competition=each).update(exit=Exit.WITHDRAWN, exit_at=timezone.now())


def take_guests_entries(guest: Player, account: Player) -> None:
    """For an account that has taken the guest's places in clubs. A disqualification comes too.

    The guest's Medals stop counting, and the account's count from now. Otherwise a player could
    enter twice and keep the better card.
    """
    passing = guest.entrants.exclude(competition__in=account.entrants.values("competition"))
    passing.update(player=account, entered_at=timezone.now())
