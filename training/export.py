"""A player's practice, for their export."""

from typing import Any

from accounts.models import Player
from training import own
from training.models import Drill
from training.serializers import show_puzzle

EVERY_DRILL = Drill.objects.select_related("puzzle")


def exported(player: Player, drill: Drill) -> dict[str, Any]:
    """The answer is left out, since the puzzle may come again."""
    puzzle = drill.puzzle
    return vars(drill) | {
        "puzzle": show_puzzle(puzzle) if own.is_open_to(player, puzzle) else None,
        "game": puzzle.game_id,
        "theme": puzzle.theme,
    }
