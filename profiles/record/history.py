"""A player's games and rounds.

A game which is corrupt, and which the audit has not yet marked as damaged, does not take the rest
of the record down with it.
"""

from django.db.models import Prefetch, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from golf.models import Game, Round, Status
from golf.modes import MODES

_HOLES = Prefetch("games", Game.objects.select_related("player"))
EVERY_GAME = Game.objects.select_related("hole")
EVERY_ROUND = Round.objects.prefetch_related(_HOLES)


def is_readable(attempt: Game | Round) -> bool:
    if isinstance(attempt, Round):
        return attempt.mode in MODES and all(map(is_readable, attempt.games.all()))
    return attempt.replays


def games_of(player: Player, mode: str | None = None, status: str | None = None) -> QuerySet[Game]:
    too_late = Q(hole__final_at__lte=timezone.now()) | Q(hole__revealed_at__isnull=False)
    games = player.games.filter(_matching(mode, status, too_late), damaged=False)
    return games.select_related("hole")


def rounds_of(
    player: Player, mode: str | None = None, status: str | None = None
) -> QuerySet[Round]:
    never = Q(pk__in=[])
    rounds = player.rounds.filter(_matching(mode, status, too_late=never), damaged=False)
    return rounds.prefetch_related(_HOLES)


def _matching(mode: str | None, status: str | None, too_late: Q) -> Q:
    statuses: dict[str | None, Q] = {
        None: Q(),
        Status.PLAYING: Q(finished_at=None) & ~too_late,
        Status.FINISHED: Q(finished_at__isnull=False),
        Status.EXPIRED: Q(finished_at=None) & too_late,
    }
    return statuses[status] & Q(mode__in=[mode] if mode else MODES)
