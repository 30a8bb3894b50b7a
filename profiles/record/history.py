"""A player's games and rounds."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from golf.models import Game, Round, Status
from golf.modes import LISTED_MODES
from golf.rounds import scorecards


def games_of(player: Player, mode: str | None = None, status: str | None = None) -> QuerySet[Game]:
    too_late = Q(final_at__lte=timezone.now())
    return player.games.filter(_matching(mode, status, too_late), damaged=False)


def rounds_of(
    player: Player, mode: str | None = None, status: str | None = None
) -> QuerySet[Round]:
    never = Q(pk__in=[])
    return scorecards().filter(_matching(mode, status, too_late=never), player=player)


def _matching(mode: str | None, status: str | None, too_late: Q) -> Q:
    statuses: dict[str | None, Q] = {
        None: Q(),
        Status.PLAYING: Q(finished_at=None) & ~too_late,
        Status.FINISHED: Q(finished_at__isnull=False),
        Status.EXPIRED: Q(finished_at=None) & too_late,
    }
    return statuses[status] & Q(mode__in=[mode] if mode else LISTED_MODES)
