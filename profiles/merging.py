"""Giving an account all that a guest has, when the guest signs in to it."""

from django.db.models import Exists, OuterRef, Q

from accounts.models import Player
from competitions.departures import before_merge, take_guests_entries
from daily import honours
from golf.coaching import handicaps
from golf.modes import SEALED_MODES
from leaderboards import ranking
from leaderboards.clubs import joining
from matches import departures
from training.merging import take_guests_drills


def merge_guest(guest: Player, account: Player) -> None:
    """Both are locked, and the calls are in the order of `api/locks.py`."""
    before_merge(guest, account)
    joining.take_guests_places(guest, account)
    take_guests_entries(guest, account)
    honours.pass_on_titles(guest, account)
    departures.take_guests_seats(guest, account)
    _move_games(guest, account)
    take_guests_drills(guest, account)
    handicaps.refresh([guest.pk])
    ranking.rebuild_together(guest, account)


def _move_games(guest: Player, account: Player) -> None:
    """Sealed games come as unranked history, or a player could try many guests and keep the best.

    So does a game in hand on a hole where the account has one too. In a match where each had a
    seat, the guest keeps theirs, with its games.
    """
    moving = guest.games.exclude(seats__player=guest)
    in_hand = account.games.filter(
        mode=OuterRef("mode"), date=OuterRef("date"), finished_at=None, unranked=False
    )
    moving.filter(Q(mode__in=SEALED_MODES) | Q(Exists(in_hand), finished_at=None)).update(
        player=account, unranked=True, ranked_on=None
    )
    moving.update(player=account)
    guest.rounds.update(player=account)
