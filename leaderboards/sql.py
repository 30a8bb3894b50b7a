"""The ranking queries that the ORM cannot write. They run unchanged on SQLite and PostgreSQL."""

from datetime import UTC, datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connection

Place = tuple[int, datetime, UUID]
"""Where a row stands on its board: its sort key, its time and its player."""


class Row(NamedTuple):
    """An entry as a board lists it. Rows sort into the board's order."""

    sort_key: int
    achieved_at: datetime
    player_id: UUID
    username: str
    game_id: UUID | None
    round_id: UUID | None

    @property
    def place(self) -> Place:
        return self.sort_key, self.achieved_at, self.player_id


# The name comes from a subquery because planning a join costs more than running this does.
ROWS = """
    SELECT e.sort_key, e.achieved_at, e.player_id,
           (SELECT username FROM accounts_player WHERE id = e.player_id), e.game_id, e.round_id
    FROM leaderboards_entry e WHERE e.board = %s
"""
# Compared as a row, a place is found by one descent of the index however many players are tied.
PLACE = "(e.sort_key, e.achieved_at, e.player_id)"
DOWN = "ORDER BY e.sort_key, e.achieved_at, e.player_id LIMIT %s"
UP = "ORDER BY e.sort_key DESC, e.achieved_at DESC, e.player_id DESC LIMIT %s"


def count_in(board: str, sort_key: int) -> None:
    _run(
        """
        INSERT INTO leaderboards_scorecount (board, sort_key, players) VALUES (%s, %s, 1)
        ON CONFLICT (board, sort_key) DO UPDATE SET players = leaderboards_scorecount.players + 1
        """,
        board,
        sort_key,
    )


def counts(board: str) -> list[tuple[int, int]]:
    """(sort key, players), best first. A withdrawn board has none."""
    return _run(
        """
        SELECT sort_key, players FROM leaderboards_scorecount
        WHERE board = %s AND players > 0
          AND NOT EXISTS (SELECT 1 FROM leaderboards_withdrawal WHERE board = %s)
        ORDER BY sort_key
        """,
        board,
        board,
    )


def row_of(board: str, player_id: UUID) -> Row | None:
    return next(iter(_rows(f"{ROWS} AND e.player_id = %s", board, player_id)), None)


def rows_after(board: str, place: Place | None, limit: int) -> list[Row]:
    if place is None:
        return _rows(f"{ROWS} {DOWN}", board, limit)
    return _rows(f"{ROWS} AND {PLACE} > (%s, %s, %s) {DOWN}", board, *place, limit)


def rows_beside(board: str, place: Place, limit: int) -> list[Row]:
    """Up to `limit` rows on each side of a place, in no order."""
    above = f"SELECT * FROM ({ROWS} AND {PLACE} < (%s, %s, %s) {UP}) above"
    below = f"SELECT * FROM ({ROWS} AND {PLACE} > (%s, %s, %s) {DOWN}) below"
    return _rows(f"{above} UNION ALL {below}", *(board, *place, limit) * 2)


def _rows(query: str, *parameters: Any) -> list[Row]:
    rows = _run(query, *parameters)
    if connection.vendor != "sqlite":
        return [Row(*row) for row in rows]
    return [
        Row(key, at.replace(tzinfo=UTC), UUID(player), name, game and UUID(game), rnd and UUID(rnd))
        for key, at, player, name, game, rnd in rows
    ]


def _run(query: str, *parameters: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(query, [_adapt(value) for value in parameters])
        return list(cursor.fetchall()) if cursor.description else []


def _adapt(value: Any) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return value.hex if isinstance(value, UUID) else value
