"""The audit's check that each puzzle can be marked, and is the position that its game had."""

from collections.abc import Iterator

from golf.engine import replay
from golf.engine.endings import endings
from golf.engine.puzzles import CLEAR_MARGIN
from training.models import Puzzle

BATCH = 500


def differences(*, rebuild: bool = False) -> Iterator[str]:
    """A faulty puzzle cannot be mended, so rebuilding removes it."""
    puzzles = Puzzle.objects.select_related("game").order_by("pk")
    batch = list(puzzles[:BATCH])
    while batch:
        for puzzle in batch:
            if fault := _fault(puzzle):
                yield f"Puzzle {puzzle.pk}: {fault}."
                if rebuild:
                    Puzzle.objects.filter(pk=puzzle.pk).delete()
        batch = list(puzzles.filter(pk__gt=batch[-1].pk)[:BATCH])


def _fault(puzzle: Puzzle) -> str | None:
    try:
        content = puzzle.content
        str(content.reason)
        if content.costs.keys() != endings(content.view).keys():
            return "its costs are not those of its runs"
        close = sum(cost < CLEAR_MARGIN for cost in content.costs.values())
        if content.cost_of(content.best_moves) or close != 1:
            return "its answer is not the one clearly best run"
    except (AttributeError, LookupError, TypeError, ValueError):
        return "it cannot be read"
    # A game that does not replay is reported by itself.
    if (game := puzzle.game) and game.replays:
        position = replay(game.deal, game.rule_set, game.moves[: puzzle.move_index])
        if position.view != content.view:
            return "its game never had that position"
    return None
