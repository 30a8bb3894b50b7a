"""The hand-written SQL: what the ORM cannot express, or a profile showed it to slow down.

It runs unchanged on SQLite and PostgreSQL.
"""

from datetime import UTC, datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connection

Place = tuple[int, datetime, UUID]
"""Where a row stands on its board: its sort key, its time and its player."""


class Best(NamedTuple):
    """What an entry says. Of two, the lesser is the one to keep."""

    sort_key: int
    achieved_at: datetime
    game_id: UUID | None
    round_id: UUID | None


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


BEST = ", ".join(Best._fields)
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


def entries_of(player_id: UUID, boards: list[str] | None = None) -> dict[str, Best]:
    """A player's entries on those boards, or on all."""
    query = f"SELECT board, {BEST} FROM leaderboards_entry WHERE player_id = %s"
    if boards:
        query += f" AND board IN ({', '.join(['%s'] * len(boards))})"
    return {
        board: Best(key, _time(at), _id(game), _id(round_))
        for board, key, at, game, round_ in _run(query, player_id, *boards or ())
    }


def put_entry(board: str, player_id: UUID, best: Best) -> None:
    _run(
        f"""
        INSERT INTO leaderboards_entry (board, player_id, {BEST}) VALUES (%s, %s, %s, %s, %s, %s)
        ON CONFLICT (player_id, board) DO UPDATE SET ({BEST}) =
            (excluded.sort_key, excluded.achieved_at, excluded.game_id, excluded.round_id)
        """,
        board,
        player_id,
        *best,
    )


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


def rows_around(board: str, player_id: UUID, limit: int) -> list[Row]:
    """A player's row and up to `limit` on each side of it, in no order; or no rows at all."""
    theirs = f"(SELECT {PLACE[1:-1]} FROM leaderboards_entry e WHERE board = %s AND player_id = %s)"
    above = f"SELECT * FROM ({ROWS} AND {PLACE} < {theirs} {UP}) above"
    below = f"SELECT * FROM ({ROWS} AND {PLACE} >= {theirs} {DOWN}) below"
    whose = board, board, player_id
    return _rows(f"{above} UNION ALL {below}", *whose, limit, *whose, limit + 1)


def _rows(query: str, *parameters: Any) -> list[Row]:
    return [
        Row(key, _time(at), _id(player), name, _id(game), _id(round_))
        for key, at, player, name, game, round_ in _run(query, *parameters)
    ]


def _time(value: datetime) -> datetime:
    return value if value.tzinfo else value.replace(tzinfo=UTC)  # SQLite keeps no zone.


def _id(value: Any) -> Any:
    return UUID(value) if isinstance(value, str) else value  # SQLite keeps them as text.


def _run(query: str, *parameters: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(query, [_adapt(value) for value in parameters])
        return list(cursor.fetchall()) if cursor.description else []


def _adapt(value: Any) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return value.hex if isinstance(value, UUID) else value
