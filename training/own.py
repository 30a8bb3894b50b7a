"""Puzzles from a player's own games.

The analysis leaves them beside its figures, and they get rows here only when their player comes to
the range. So nothing is kept twice, and nothing more is kept for those who never come.
"""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import players
from accounts.models import Player
from golf import games, sealing
from golf.models import Analysis, Game
from golf.sealing import Part
from training.models import Drill, Puzzle

#: An older game is forgotten, and its mistakes may be outgrown.
RECENT = timedelta(days=30)
GAMES_AT_ONCE = 10

# Built once and only ever filtered further, since building a query costs more than running it.
_WAITING = Game.objects.counted().filter(analysis__waiting_puzzles__isnull=False)


def collect_recent(player: Player) -> bool:
    """Returns whether there were any."""
    recent = _WAITING.filter(player=player.pk, started_at__gte=timezone.now() - RECENT)
    return _collect(player, recent)


def collect_from(player: Player, game_id: UUID) -> None:
    _collect(player, _WAITING.filter(player=player.pk, pk=game_id))


def is_open_to(player: Player, puzzle: Puzzle) -> bool:
    """False while its game is secret from the player."""
    if puzzle.game_id is None:
        return True
    for game in games.sound_games().filter(pk=puzzle.game_id, player=player.pk):
        # A deal that was tried in practice may since have been made a shared hole.
        return sealing.may_see(player.pk, Part.STOCK if game.hole else Part.SOLUTION, game)
    return False


def _collect(player: Player, waiting: QuerySet[Game]) -> bool:
    newest = waiting.order_by("-started_at")[:GAMES_AT_ONCE]
    if not (started := dict(newest.values_list("pk", "started_at"))):
        return False
    with transaction.atomic():
        players.lock(player)
        analyses = Analysis.objects.filter(game__in=started, game__player=player.pk)
        # A game that was analysed again offers its puzzles again.
        known = set(Puzzle.objects.filter(game__in=started).values_list("game", "move_index"))
        drills = [
            Drill(player=player, puzzle=_puzzle(game, index, cost, stored), due_at=started[game])
            for game, rows in analyses.values_list("game", "waiting_puzzles")
            for index, cost, stored in rows or ()
            if (game, index) not in known
        ]
        Puzzle.objects.bulk_create(drill.puzzle for drill in drills)
        Drill.objects.bulk_create(drills)
        analyses.update(waiting_puzzles=None)
    return True


def _puzzle(game: UUID, index: int, cost: float, stored: dict[str, Any]) -> Puzzle:
    theme = stored["theme"]
    return Puzzle(game_id=game, move_index=index, given_away=cost, theme=theme, stored=stored)
