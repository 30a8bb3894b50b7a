"""Keeping entries, and the counts that rank them, in step with the games.

Locks are taken in one order everywhere: the player, their game, then the counts, sorted.
"""

from collections import Counter
from collections.abc import Iterable, Mapping

from django.db import transaction
from django.db.models import F

from accounts import players
from accounts.models import Player
from golf.models import Attempt, Game, Round
from golf.modes import Mode, Scoring
from leaderboards import sql
from leaderboards.models import Entry, ScoreCount
from leaderboards.periods import boards_of
from leaderboards.sql import Best


def sort_key(mode: Mode, score: int) -> int:
    """Lower always wins. It is its own inverse, so it also turns a key back into a score."""
    return score if mode.scoring is Scoring.STROKES else -score


def best_of(attempt: Attempt) -> Best:
    if attempt.score is None or attempt.finished_at is None:
        raise ValueError(f"{attempt} is not finished.")
    ids = (attempt.pk, None) if isinstance(attempt, Game) else (None, attempt.pk)
    return Best(sort_key(attempt.mode_info, attempt.score), attempt.finished_at, *ids)


def earned_entries(player: Player, attempts: Iterable[Attempt]) -> dict[str, Best]:
    """The entries that these games and rounds earn their player, by board."""
    earned: dict[str, Best] = {}
    for attempt in attempts:
        if not (player.banned or attempt.voided):
            for board in boards_of(attempt):
                best = best_of(attempt)
                earned[board] = min(best, earned.get(board, best))
    return earned


def offer(player: Player, attempt: Attempt) -> dict[str, Best]:
    """Enter a new result wherever it is strictly the locked player's best. Returns their bests."""
    boards, best = boards_of(attempt), best_of(attempt)
    held = sql.entries_of(player.pk, boards)
    improved = {
        board: best for board in boards if board not in held or best.sort_key < held[board].sort_key
    }
    _place(player, held, held | improved)
    return held | improved


@transaction.atomic
def rebuild_entries(player: Player) -> None:
    """Make a player's entries just those that their games and rounds earn."""
    player = players.lock(player)
    attempts = (
        attempt
        for model in (Game, Round)
        for attempt in model.objects.filter(player=player, ranked_on__isnull=False)
    )
    _place(player, sql.entries_of(player.pk), earned_entries(player, attempts))


def remove_entries(player: Player) -> None:
    """Take a locked player off every board."""
    _place(player, sql.entries_of(player.pk), {})


def _place(player: Player, held: Mapping[str, Best], wanted: Mapping[str, Best]) -> None:
    """The one writer of entries: changes a locked player's from `held` to `wanted`."""
    changes: Counter[tuple[str, int]] = Counter()
    for board in held.keys() | wanted.keys():
        old, new = held.get(board), wanted.get(board)
        if old == new:
            continue
        if new is None:
            Entry.objects.filter(player=player, board=board).delete()
        else:
            sql.put_entry(board, player.pk, new)
        if old:
            changes[board, old.sort_key] -= 1
        if new:
            changes[board, new.sort_key] += 1

    for (board, key), change in sorted(changes.items()):
        if change > 0:
            sql.count_in(board, key)
        elif change < 0:
            counts = ScoreCount.objects.filter(board=board, sort_key=key, players__gt=0)
            counts.update(players=F("players") - 1)
