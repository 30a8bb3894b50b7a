"""Marking an answer from the stored costs, and deciding when its puzzle returns."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.utils import timezone
from rest_framework.exceptions import NotFound

from accounts.models import Player
from golf import engine
from golf.engine.puzzles import Puzzle
from golf.errors import IllegalMove
from golf.holes import day_at
from training import own
from training.models import Drill

#: The days until a missed puzzle returns, by how often in a row it has been right since.
GAPS = (1, 3, 7, 21)

_DRILLS = Drill.objects.select_related("puzzle")


@dataclass(frozen=True)
class Mark:
    puzzle: Puzzle
    cost: float
    counted: bool

    @property
    def correct(self) -> bool:
        return self.cost == 0


def mark(player: Player, puzzle_id: UUID, moves: str) -> Mark:
    found = list(_DRILLS.filter(player=player.pk, puzzle=puzzle_id))
    if not found or not own.is_open_to(player, found[0].puzzle):
        raise NotFound("There is no such puzzle.")
    [drill] = found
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
    showing = Drill.objects.filter(pk=drill.pk, shown_at=drill.shown_at)
    return bool(
        showing.update(
            shown_at=None,
            due_at=now + timedelta(days=GAPS[in_a_row]) if returns else None,
            answered=drill.answered + 1,
            correct=drill.correct + correct,
            correct_in_a_row=in_a_row,
            answered_on=day_at(now),
        )
    )
