"""A board in BoardSerializer's shape, built by hand: DRF's fields cost more than the queries do."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from leaderboards import kinds, ranking
from leaderboards.boards import Board, ClubBoard, Page
from leaderboards.models import Entry
from leaderboards.periods import Period
from leaderboards.seasons import day_boards, days_played
from leaderboards.spans import Span, read_span
from leaderboards.sql import Row


def show_board(board: Board, period: Period, page: Page, next_url: str | None) -> dict[str, Any]:
    span = read_span(period.label) if board.is_season else None
    by_day = _by_day(board, span, page) if span and isinstance(board, ClubBoard) else None

    def details(row: Row) -> dict[str, Any]:
        shown: dict[str, Any] = {"score": board.score(row.sort_key)}
        if board.is_season:
            shown["days"] = row.days
        if by_day:
            shown["by_day"] = by_day[row.player_id]
        return shown

    shown = show_page(board, period, page, next_url, details)
    shown |= {"scoring": board.scoring, "distribution": board.distribution}
    if span:
        best_days = kinds.BEST_DAYS[span.unit]
        shown |= {"first_day": span.first, "last_day": span.last, "best_days": best_days}
    return shown


def show_page(
    board: Board,
    period: Period,
    page: Page,
    next_url: str | None,
    details: Callable[[Row], dict[str, Any]],
) -> dict[str, Any]:
    """What every board says, however it is scored. `details` gives the rest of each row."""
    mine = [page.me.sort_key] if page.me else []
    ranks = board.ranks([row.sort_key for row in page.rows], mine)

    def entry(row: Row) -> dict[str, Any]:
        return {
            "rank": ranks[row.sort_key],
            "player": {"id": row.player_id, "username": row.username},
            "achieved_at": row.achieved_at,
            "game": row.game_id,
            "round": row.round_id,
            **details(row),
        }

    return {
        "mode": board.mode.name,
        "period": period.label,
        "closes_at": period.closes_at,
        "final_at": period.final_at,
        "final": period.final,
        "voided": period.voided,
        "players": board.players,
        "results": [entry(row) for row in page.rows],
        "next": next_url,
        "me": page.me and entry(page.me),
    }


def _by_day(board: Board, span: Span, page: Page) -> dict[UUID, list[dict[str, Any]]]:
    """The scorecard of each player on a page: the days that they played, oldest first."""
    players = [row.player_id for row in page.shown]
    entries = Entry.objects.filter(player__in=players, board__in=day_boards(board.mode, span))
    held, withdrawn = ranking.entries_by_player(entries), ranking.withdrawn_boards()
    scorecards = {}
    for player in players:
        played = days_played(board.mode, span, held[player], withdrawn)
        counted = kinds.counted_days(span, played)
        scorecards[player] = [
            {
                "date": day,
                "score": best.sort_key,
                "points": kinds.points_for(best.sort_key),
                "counted": day in counted,
                "game": best.game_id,
            }
            for day, best in sorted(played.items())
        ]
    return scorecards
