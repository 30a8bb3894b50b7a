"""The boards' statements: those that the ORM cannot express, and those of every submission."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from itertools import chain
from typing import Any, NamedTuple
from uuid import UUID

from api.sql import marks, read, write
from leaderboards.kinds import Result

Place = tuple[int, datetime, UUID]
"""Where a row stands on its board: its sort key, its time and its player."""

ROWS_AT_ONCE = 1000


class Row(NamedTuple):
    """An entry as a board lists it. Rows sort into the board's order."""

    sort_key: int
    achieved_at: datetime
    player_id: UUID
    username: str
    game_id: UUID | None
    round_id: UUID | None
    days: int | None

    @property
    def place(self) -> Place:
        return self.sort_key, self.achieved_at, self.player_id


def read_place(parts: Sequence[str]) -> Place | None:
    """A place from the text of its parts, or None from no parts."""
    if not parts:
        return None
    key, achieved_at, player = parts
    return int(key), datetime.fromisoformat(achieved_at), UUID(player)


def read_seasons(
    player_ids: Collection[UUID], seasons: Sequence[str], first_day: str, last_day: str
) -> tuple[list[tuple[UUID, str, Result]], set[str]]:
    """Players' entries in these seasons, on these days and in every month; and withdrawn boards.

    The days come without their games, which no total needs.
    """
    theirs = f"""
        SELECT player_id, board, sort_key, achieved_at, days, month_points
        FROM leaderboards_entry WHERE player_id IN ({marks(len(player_ids)) or "NULL"})
    """
    # Given an OR in place of this union, SQLite would read all of a player's entries.
    found = read(
        f"""
        {theirs} AND board IN ({marks(len(seasons))})
        UNION ALL {theirs} AND board BETWEEN %s AND %s
        UNION ALL {theirs} AND month_points IS NOT NULL
        UNION ALL SELECT NULL, board, NULL, NULL, NULL, NULL FROM leaderboards_withdrawal
        """,
        *(*player_ids, *seasons),
        *(*player_ids, first_day, last_day),
        *player_ids,
    )
    entries = [
        (_id(player), board, Result(key, _time(at), days=days, month_points=points))
        for player, board, key, at, days, points in found
        if player
    ]
    return entries, {board for player, board, *_ in found if not player}


def put_entries(entries: Sequence[tuple[UUID, str, Result]]) -> None:
    """Write each (player, board, result), in place of any entry that the player has there."""
    _write_rows(
        """
        INSERT INTO leaderboards_entry
            (player_id, board, sort_key, achieved_at, game_id, round_id, days, month_points)
        VALUES {rows}
        ON CONFLICT (player_id, board) DO UPDATE SET
            sort_key = excluded.sort_key, achieved_at = excluded.achieved_at,
            game_id = excluded.game_id, round_id = excluded.round_id,
            days = excluded.days, month_points = excluded.month_points
        """,
        [(player_id, board, *result) for player_id, board, result in entries],
    )


def add_to_counts(changes: Sequence[tuple[str, int, int]]) -> None:
    """Apply each (board, sort key, change), locking the counts in that order."""
    _write_rows(
        """
        INSERT INTO leaderboards_scorecount (board, sort_key, players) VALUES {rows}
        ON CONFLICT (board, sort_key)
        DO UPDATE SET players = leaderboards_scorecount.players + excluded.players
        """,
        changes,
    )


def _write_rows(statement: str, rows: Sequence[Sequence[Any]]) -> None:
    for start in range(0, len(rows), ROWS_AT_ONCE):
        batch = rows[start : start + ROWS_AT_ONCE]
        placeholders = marks(len(batch), each=f"({marks(len(batch[0]))})")
        write(statement.format(rows=placeholders), *chain.from_iterable(batch))


def read_counts(boards: Collection[str]) -> list[tuple[str, int, int]]:
    """Each (board, sort key, players). A withdrawn board has none."""
    return read(
        f"""
        SELECT board, sort_key, players FROM leaderboards_scorecount
        WHERE board IN ({marks(len(boards)) or "NULL"}) AND players > 0
          AND board NOT IN (SELECT board FROM leaderboards_withdrawal)
        """,
        *boards,
    )


# Pages. The ORM cannot compare several columns as one row, which is what finds a place by one
# descent of the index however many players are tied. On SQLite it cannot limit half a UNION.

# The name comes from a subquery because planning a join costs more than running this does.
ROWS = """
    SELECT e.sort_key, e.achieved_at, e.player_id,
           (SELECT username FROM accounts_player WHERE id = e.player_id),
           e.game_id, e.round_id, e.days
    FROM leaderboards_entry e WHERE e.board = %s
"""
PLACE = "(e.sort_key, e.achieved_at, e.player_id)"
# A limit is written into the SQL, because PostgreSQL keeps no plan for an unknown one.
DOWN = "ORDER BY e.sort_key, e.achieved_at, e.player_id LIMIT {:d}"
UP = "ORDER BY e.sort_key DESC, e.achieved_at DESC, e.player_id DESC LIMIT {:d}"

# A page is one statement, so that its rows and the counts that rank them are of one instant.
# The last column says which part of the answer a row belongs to.
LISTED, THEIRS, COUNT = range(3)
COUNTS = f"""
    SELECT sort_key, NULL, NULL, NULL, NULL, NULL, players, {COUNT} FROM leaderboards_scorecount
    WHERE board = %s AND players > 0
      AND NOT EXISTS (SELECT 1 FROM leaderboards_withdrawal WHERE board = %s)
"""


class Reading(NamedTuple):
    rows: list[Row]
    """In the board's order."""
    theirs: Row | None
    counts: list[tuple[int, int]]
    """(sort key, players). A withdrawn board has none."""


def read_after(
    board: str, place: Place | None, limit: int, player_id: UUID | None, counted_as: str
) -> Reading:
    """The rows that follow a place, and a player's own row wherever it is."""
    after = f"AND {PLACE} > (%s, %s, %s)" if place else ""
    query = f"SELECT *, {LISTED} FROM ({ROWS} {after} {DOWN.format(limit)}) listed"
    parameters = [board, *(place or ())]
    if player_id:
        query += f" UNION ALL SELECT *, {THEIRS} FROM ({ROWS} AND e.player_id = %s) theirs"
        parameters += [board, player_id]
    return _read(query, parameters, counted_as)


def read_around(board: str, player_id: UUID, reach: int, counted_as: str) -> Reading:
    """A player's row and up to `reach` on each side of it; or no rows at all."""
    theirs = f"(SELECT {PLACE[1:-1]} FROM leaderboards_entry e WHERE board = %s AND player_id = %s)"
    up, down = UP.format(reach), DOWN.format(reach + 1)
    above = f"SELECT *, {LISTED} FROM ({ROWS} AND {PLACE} < {theirs} {up}) above"
    below = f"SELECT *, {LISTED} FROM ({ROWS} AND {PLACE} >= {theirs} {down}) below"
    whose = board, board, player_id
    reading = _read(f"{above} UNION ALL {below}", [*whose, *whose], counted_as)
    own_row = next((row for row in reading.rows if row.player_id == player_id), None)
    return reading._replace(theirs=own_row)


def _read(query: str, parameters: list[Any], counted_as: str) -> Reading:
    found = read(f"{query} UNION ALL {COUNTS}", *parameters, counted_as, counted_as)
    return Reading(
        rows=sorted(_row(*row[:-1]) for row in found if row[-1] == LISTED),
        theirs=next((_row(*row[:-1]) for row in found if row[-1] == THEIRS), None),
        counts=[(row[0], row[-2]) for row in found if row[-1] == COUNT],
    )


def _row(key: int, at: datetime, player: Any, name: str, game: Any, round_: Any, days: int) -> Row:
    return Row(key, _time(at), _id(player), name, _id(game), _id(round_), days)


def _time(value: datetime) -> datetime:
    return value if value.tzinfo else value.replace(tzinfo=UTC)  # SQLite keeps no zone.


def _id(value: Any) -> Any:
    return UUID(value) if isinstance(value, str) else value  # SQLite keeps them as text.
