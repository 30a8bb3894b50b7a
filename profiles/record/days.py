"""How a player did on the shared holes, day by day."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from uuid import UUID

from accounts.models import Player
from daily.seasons import last_final_day
from golf.modes import MODES, SHARED_MODES
from leaderboards import counts, kinds
from leaderboards.spans import board_name, read_board_name


@dataclass(frozen=True)
class DayResult:
    score: int
    points: int
    rank: int | None
    players: int
    game: UUID
    field_mean: float | None
    final: bool
    voided: bool


def days_of(
    player: Player, first: date, last: date, limit: int
) -> dict[date, dict[str, DayResult]]:
    """The latest `limit` days played between two dates, newest first, each with results by mode."""
    played: dict[date, list[tuple[str, int, UUID]]] = defaultdict(list)
    for mode in (MODES[name] for name in SHARED_MODES):
        # A day's board is named by its date, so the names sort as the days do.
        names = board_name(mode, str(first)), board_name(mode, str(last))
        entries = player.entries.filter(board__range=names, game__isnull=False).order_by("-board")
        for entry in entries.values_list("board", "sort_key", "game")[:limit]:
            played[date.fromisoformat(read_board_name(entry[0])[1])].append(entry)

    days = sorted(played, reverse=True)[:limit]
    tallies = counts.tallies(board for day in days for board, _, _ in played[day])
    final_until = {name: last_final_day(MODES[name]) for name in SHARED_MODES}
    results: dict[date, dict[str, DayResult]] = {day: {} for day in days}
    for day in days:
        for board, strokes, game in played[day]:
            name, tally = read_board_name(board)[0].name, tallies[board]
            voided = not tally.players  # Only a withdrawn board hides a player's own entry.
            results[day][name] = DayResult(
                score=strokes,
                points=0 if voided else kinds.points_for(strokes),
                rank=None if voided else tally.rank(strokes),
                players=tally.players,
                game=game,
                field_mean=tally.mean,
                final=day <= final_until[name],
                voided=voided,
            )
    return results
