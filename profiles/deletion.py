"""Removing accounts."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts import players
from accounts.models import Player
from api.errors import PlayerGone
from golf.models import Game
from leaderboards import ranking
from leaderboards.clubs import membership

IDLE_GUEST_AGE = timedelta(days=30)


@transaction.atomic
def delete_account(player: Player) -> None:
    """The boards close up at once, and the player's clubs pass to their other members."""
    player = players.lock(player, to_delete=True)
    membership.leave_all(player)
    ranking.remove_entries(player)
    player.delete()


def remove_idle_guests() -> int:
    """Delete month-old guests who never made a move, unless they run a club."""
    removed = 0
    for guest in _idle_guests().iterator():
        with suppress(PlayerGone), transaction.atomic():
            players.lock(guest, to_delete=True)
            idle = _idle_guests().filter(pk=guest.pk).exists()  # They may have just come back.
            if idle and not membership.runs_a_club(guest):
                delete_account(guest)
                removed += 1
    return removed


def _idle_guests() -> QuerySet[Player]:
    played = Game.objects.filter(player=OuterRef("pk")).exclude(version=0)
    return Player.objects.filter(
        ~Exists(played), guest=True, joined_at__lt=timezone.now() - IDLE_GUEST_AGE
    )
