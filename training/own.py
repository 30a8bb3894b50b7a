"""Puzzles from a player's own games.

The analysis leaves them beside its figures, and they get rows here only when their player comes to
the range. So nothing is kept twice, and nothing more is kept for those who never come.
"""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from rest_framework.exceptions import NotFound

from accounts import players
from accounts.models import Player
from golf import games, sealing
from golf.sealing import Part
from training import sql
from training.models import Puzzle

#: An older game is forgotten, and its mistakes may be outgrown.
RECENT = timedelta(days=30)
GAMES_AT_ONCE = 10


def waiting_for(player: Player) -> dict[UUID, Any]:
    return sql.waiting_since(player.pk, timezone.now() - RECENT, GAMES_AT_ONCE)


def is_open_to(player: Player, puzzle: Puzzle) -> bool:
    """False while its game is secret from the player."""
    if puzzle.game_id is None:
        return True
    try:
        game = games.own_game(player, puzzle.game_id)
    except NotFound:
        return False
    # A deal that was tried in practice may since have been made a shared hole.
    return sealing.may_see(player.pk, Part.STOCK if game.hole else Part.SOLUTION, game)


def collect(player: Player, waiting: dict[UUID, Any]) -> None:
    puzzles = [
        Puzzle(game_id=game, move_index=index, given_away=cost, theme=each["theme"], stored=each)
        for game, rows in waiting.items()
        for index, cost, each in rows
    ]
    if puzzles:
        with transaction.atomic():
            players.lock_without_reloading(player)
            sql.take_waiting(list(waiting), puzzles)
