"""Which games are waiting to be analysed. Each is a row, so a crash loses none."""

from collections.abc import Iterable
from uuid import UUID

from django.core.cache import caches
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.models import Player
from api.errors import Unavailable
from golf.engine import ANALYSIS_VERSION
from golf.models import Analysis, Game
from golf.modes import SEALED_MODES

Priority = Analysis.Priority

#: Each of these takes under a second. Sealed games must be analysed anyway, and are never refused.
MAX_ASKED_FOR = 100
#: How many games one caller can have near the front of the queue, through each web process.
PLACES_EACH = 2
PAGE = 500


class QueueFull(Unavailable):
    default_detail = gettext_lazy(
        "Too many games are waiting to be analysed. Try again in a minute."
    )
    wait = 30


def add_finished(games: Iterable[Game]) -> None:
    """Call this in the transaction that ends a sealed hole. Handicaps need every such game."""
    rows = [_waiting(game.pk, Priority.FINISHED) for game in games]
    Analysis.objects.bulk_create(rows, ignore_conflicts=True)


def ask_for(game: Game, stored: Analysis | None, asker: str) -> None:
    """Put a game near the front, since someone is waiting for it.

    If they already have their share of places, it gets one when they ask again and have one free.
    """
    priority = Priority.SEALED_AND_ASKED_FOR if game.mode_info.sealed else Priority.ASKED_FOR
    if stored and stored.priority == priority:
        return
    asked_for = Analysis.objects.filter(priority=Priority.ASKED_FOR)
    if priority == Priority.ASKED_FOR and asked_for.count() >= MAX_ASKED_FOR:
        raise QueueFull
    assert game.player_id is not None
    places, asking = caches["askers"], f"{asker}:asking"
    if not places.add(asking, True):
        return  # Another of their requests is taking a place.
    try:
        earlier = Analysis.objects.filter(pk__in=places.get(asker, []))
        held = list(earlier.filter(priority__lte=Priority.ASKED_FOR).values_list("pk", flat=True))
        if len(held) < PLACES_EACH:
            _put({game.pk: game.player_id}, priority)
            places.set(asker, [*held, game.pk])
    finally:
        places.delete(asking)


def add_missing() -> None:
    """Queue the sealed games that have no analysis of this version, as after an upgrade."""
    missing = Game.objects.counted(on_voided_holes=True).filter(
        Q(analysis=None) | Q(analysis__priority=None, analysis__version__lt=ANALYSIS_VERSION),
        mode__in=SEALED_MODES,
    )
    # Games that started together are mostly on the same hole, and so are analysed together.
    rest = oldest_first = missing.order_by("started_at").values_list("pk", "player", "started_at")
    while rows := list(rest[:PAGE]):
        _put({game: player for game, player, _ in rows}, Priority.BACKLOG)
        if len(rows) < PAGE:
            break
        rest = oldest_first.filter(started_at__gte=rows[-1][-1])


def lock_players(player_ids: Iterable[UUID]) -> set[UUID]:
    """Those who still exist. They cannot delete their accounts until the transaction ends."""
    players = Player.objects.select_for_update(no_key=True).filter(pk__in=set(player_ids))
    return set(players.order_by("pk").values_list("pk", flat=True))


@transaction.atomic
def _put(players_by_game: dict[UUID, UUID], priority: Priority) -> None:
    existing = lock_players(players_by_game.values())
    Analysis.objects.bulk_create(
        [
            _waiting(game, priority)
            for game, player in players_by_game.items()
            if player in existing
        ],
        update_conflicts=True,
        unique_fields=["game"],
        update_fields=["priority", "queued_at"],
    )


def _waiting(game_id: UUID, priority: Priority) -> Analysis:
    return Analysis(game_id=game_id, priority=priority, queued_at=timezone.now())
