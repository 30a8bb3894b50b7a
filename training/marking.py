"""Marking an answer from the stored costs, and deciding when its puzzle returns."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from accounts.models import Player
from golf import engine
from golf.engine.puzzles import Puzzle
from golf.errors import IllegalMove
from golf.holes import day_at
from training import own, sql
from training.models import Drill

#: The days until a missed puzzle returns, by how often in a row it has been right since.
GAPS = (1, 3, 7, 21)


@dataclass(frozen=True)
class Mark:
    puzzle: Puzzle
    cost: float
    counted: bool

    @property
    def correct(self) -> bool:
        return self.cost == 0


def mark(player: Player, puzzle_id: UUID, moves: str) -> Mark:
    drill = sql.drill_of(player.pk, puzzle_id)
    if not drill or not own.is_open_to(player, drill.puzzle):
        raise NotFound(_("There is no such puzzle."))
    puzzle = drill.puzzle.content
    try:
        cost = puzzle.cost_of(moves)
    except engine.IllegalMove as error:
        raise IllegalMove(error) from None
    return Mark(puzzle, cost, counted=bool(drill.shown_at) and _count(drill, correct=cost == 0))


def _count(drill: Drill, *, correct: bool) -> bool:
    """Of two answers to one showing, the one whose UPDATE ends the showing counts."""
    now = timezone.now()
    in_a_row = drill.correct_in_a_row + 1 if correct else 0
    # A puzzle from the player's own game was missed there.
    was_missed = drill.puzzle.game_id is not None or in_a_row <= drill.answered
    returns = was_missed and in_a_row < len(GAPS)
    due_at = now + timedelta(days=GAPS[in_a_row]) if returns else None
    return sql.end_showing(drill, in_a_row, day_at(now), due_at)
