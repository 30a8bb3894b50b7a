"""A player's games and rounds.

Deals are fetched as text and read one by one, so that a game which is corrupt, and which the audit
has not yet marked as damaged, does not take the rest of the record down with it.
"""

from typing import Any

from django.db.models import Prefetch, Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from accounts.models import Player
from golf import engine
from golf.models import Game, Round, Status
from golf.modes import LISTED_MODES, MODES
from golf.seals import Seal


def with_deals_unread(games: QuerySet[Game]) -> QuerySet[Game]:
    """Each game has `deal_code` in place of its deal, until `is_readable` has read it."""
    return games.defer("deal").annotate(deal_code=Cast("deal", TextField()))


_HOLES = Prefetch("games", with_deals_unread(Game.objects.select_related("player")))
EVERY_GAME = with_deals_unread(Game.objects.all())
EVERY_ROUND = Round.objects.prefetch_related(_HOLES)


def is_readable(attempt: Any) -> bool:
    """Whether a game or round from `games_of` or `rounds_of` can be shown. It reads the deals."""
    if isinstance(attempt, Round):
        return all(map(is_readable, attempt.games.all()))
    if attempt.mode not in MODES or attempt.rules not in engine.RULE_SETS:
        return False
    try:
        attempt.deal = engine.Deal.from_code(attempt.deal_code)
        engine.replay(attempt.deal, attempt.rule_set, attempt.moves)
    except (engine.InvalidDeal, engine.IllegalMove, engine.UnreadableMove):
        return False
    return True


def games_of(player: Player, mode: str | None = None, status: str | None = None) -> QuerySet[Game]:
    now = timezone.now()
    # A hole that has been final stays so, even if the clock has since stepped back.
    opened_early = Seal.objects.filter(opens_at__gt=now, opened_at__isnull=False).values("opens_at")
    too_late = Q(final_at__lte=now) | Q(final_at__in=opened_early)
    return with_deals_unread(player.games.filter(_matching(mode, status, too_late), damaged=False))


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
    return statuses[status] & Q(mode__in=[mode] if mode else LISTED_MODES)
