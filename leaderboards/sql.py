"""The statements that Django's ORM cannot express. They run unchanged on SQLite and PostgreSQL."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import chain
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connection

from api.database import prepared_statements

Place = tuple[int, datetime, UUID]
"""Where a row stands on its board: its sort key, its time and its player."""

COUNTS_AT_ONCE = 1000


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


def add_to_counts(changes: Sequence[tuple[str, int, int]]) -> None:
    """Apply (board, sort key, change), locking the counts in that order.

    The ORM's upsert can replace a stored value, but cannot add to it.
    """
    for start in range(0, len(changes), COUNTS_AT_ONCE):
        batch = changes[start : start + COUNTS_AT_ONCE]
        _run(
            f"""
            INSERT INTO leaderboards_scorecount (board, sort_key, players)
            VALUES {", ".join(["(%s, %s, %s)"] * len(batch))}
            ON CONFLICT (board, sort_key)
            DO UPDATE SET players = leaderboards_scorecount.players + excluded.players
            """,
            list(chain.from_iterable(batch)),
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
    values = [*map(_adapt, parameters), counted_as, counted_as]
    found = _run(f"{query} UNION ALL {COUNTS}", values)
    return Reading(
        rows=sorted(_row(*row[:-1]) for row in found if row[-1] == LISTED),
        theirs=next((_row(*row[:-1]) for row in found if row[-1] == THEIRS), None),
        counts=[(row[0], row[-2]) for row in found if row[-1] == COUNT],
    )


def _row(key: int, at: datetime, player: Any, name: str, game: Any, round_: Any, days: int) -> Row:
    at = at if at.tzinfo else at.replace(tzinfo=UTC)  # SQLite keeps no zone.
    return Row(key, at, _id(player), name, _id(game), _id(round_), days)


def _id(value: Any) -> Any:
    return UUID(value) if isinstance(value, str) else value  # SQLite keeps them as text.


@prepared_statements()
def _run(query: str, values: list[Any]) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall()) if cursor.description else []


def _adapt(value: Any) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return value.hex if isinstance(value, UUID) else value
