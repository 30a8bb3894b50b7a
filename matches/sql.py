"""The statements of every save, ready and card. With the ORM, a match costs twice as much."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import Model

from api.sql import Table, marks, read, split, stored_values, write
from golf.engine import TURN
from golf.models import Game
from golf.sql import GAMES, HOLES
from matches.models import Match, Seat

MATCHES, SEATS = Table(Match), Table(Seat)
VERSION_FIELDS = "id", "version", "due_at", "status", "turns_at"
VERSIONS = Table(Match, *VERSION_FIELDS)

NOW = {
    "postgresql": "STATEMENT_TIMESTAMP()",
    "sqlite": "STRFTIME('%%Y-%%m-%%d %%H:%%M:%%f', 'NOW')",
}
SECONDS_AGO = {
    "postgresql": "STATEMENT_TIMESTAMP() - %s * INTERVAL '1 second'",
    "sqlite": "STRFTIME('%%Y-%%m-%%d %%H:%%M:%%f', 'NOW', -%s || ' seconds')",
}
SEAT_OF_GAME = "matches_seat_games JOIN matches_seat ON matches_seat.id = seat_id"
MATCH_OF_GAME = f"{SEAT_OF_GAME} JOIN matches_match ON matches_match.id = match_id"


def read_matches(match_ids: Collection[UUID]) -> Iterator[Match]:
    """With their latest holes."""
    for row in read(
        f"""
        SELECT {MATCHES.columns}, {HOLES.columns}
        FROM matches_match LEFT JOIN golf_hole ON golf_hole.id = hole_id
        WHERE matches_match.id IN ({marks(len(match_ids)) or "NULL"})
        """,
        *match_ids,
    ):
        own, hole = split(row, MATCHES, HOLES)
        if (match := MATCHES.load(own)).hole_id:
            match.hole = HOLES.load(hole)
        yield match


def lock_match_of(player_id: UUID, game_id: UUID) -> Match | None:
    rows = read(
        f"""
        SELECT {MATCHES.columns} FROM {MATCH_OF_GAME}
        WHERE game_id = %s AND player_id = %s FOR NO KEY UPDATE OF matches_match
        """,
        game_id,
        player_id,
    )
    return MATCHES.load(rows[0]) if rows else None


def seated_game(player_id: UUID, game_id: UUID) -> tuple[Seat, Game] | None:
    """With its hole. A statement of its own, so it sees all that the lock's last holder wrote."""
    for row in read(
        f"""
        SELECT {SEATS.columns}, {GAMES.columns}, {HOLES.columns}
        FROM {SEAT_OF_GAME} JOIN golf_game ON golf_game.id = game_id
        JOIN golf_hole ON golf_hole.id = hole_id
        WHERE game_id = %s AND golf_game.player_id = %s
        """,
        game_id,
        player_id,
    ):
        own_seat, own_game, hole = split(row, SEATS, GAMES, HOLES)
        game = GAMES.load(own_game)
        game.hole = HOLES.load(hole)
        return SEATS.load(own_seat), game
    return None


def seats_of(match: Match) -> list[Seat]:
    """In seating order, each with its `game` on the latest hole."""
    seats = []
    for row in read(
        f"""
        SELECT {SEATS.columns}, {GAMES.columns} FROM matches_seat
        LEFT JOIN (matches_seat_games JOIN golf_game ON golf_game.id = game_id AND hole_id = %s)
            ON seat_id = matches_seat.id
        WHERE match_id = %s ORDER BY matches_seat.id
        """,
        match.hole_id,
        match.pk,
    ):
        own, game = split(row, SEATS, GAMES)
        seats.append(seat := SEATS.load(own))
        seat.game = GAMES.load(game) if game[0] else None
    return seats


def add_totals(seats: Sequence[Seat]) -> None:
    """Give each seat its `total`, of the holes that were played to their end."""
    match_ids = {seat.match_id for seat in seats}
    rows = read(
        f"""
        SELECT seat_id, SUM(score) FROM {SEAT_OF_GAME}
        JOIN golf_game ON golf_game.id = game_id JOIN golf_hole ON golf_hole.id = hole_id
        WHERE match_id IN ({marks(len(match_ids)) or "NULL"})
        AND revealed_at IS NOT NULL AND NOT cut_short GROUP BY seat_id
        """,
        *match_ids,
    )
    totals = dict(rows)
    for seat in seats:
        seat.total = (totals.get(seat.pk) or 0) + sum(seat.kept_scores)


def save_line_in_good_time(game: Game, moves: str, now: datetime) -> bool:
    """Save with no transaction, if the game is as it was read and nothing else has to change."""
    changed = write(
        f"""
        UPDATE golf_game SET moves = %s, version = version + 1
        WHERE id = %s AND version = %s AND finished_at IS NULL AND EXISTS (
            SELECT 1 FROM {MATCH_OF_GAME}
            WHERE game_id = %s AND matches_match.hole_id = %s AND turns_at > %s
            AND NOT ("left" OR ready OR deserted) AND missed = 0
            FOR NO KEY UPDATE OF matches_match
        )
        """,
        *(moves, game.pk, game.version),
        *(game.pk, game.hole_id, now),
    )
    return bool(changed)


def turn_card(games: Sequence[Game]) -> None:
    write(
        f"""
        UPDATE golf_game SET moves = moves || '{TURN}', version = version + 1
        WHERE id IN ({marks(len(games))})
        """,
        *(game.pk for game in games),
    )


def update_match(match: Match, *names: str) -> None:
    """It notes the time by the database's clock, which every process's streams go by."""
    _update([match], names, f"changed_at = {NOW[connection.vendor]}")


def update_seats(alike: Sequence[Seat], *names: str) -> None:
    """The seats have the same values in these fields."""
    _update(alike, names)


def versions_changed_within(seconds: float) -> Iterator[list[Any]]:
    since = SECONDS_AGO[connection.vendor]
    rows = read(f"SELECT {VERSIONS.columns} FROM matches_match WHERE changed_at > {since}", seconds)
    return map(VERSIONS.values, rows)


def _update(alike: Sequence[Model], names: Sequence[str], *more: str) -> None:
    meta = alike[0]._meta
    fields: list[Any] = [meta.get_field(name) for name in names]
    changes = ", ".join([*(f'"{field.column}" = %s' for field in fields), *more])
    write(
        f"UPDATE {meta.db_table} SET {changes} WHERE id IN ({marks(len(alike))})",
        *stored_values(alike[0], fields),
        *(row.pk for row in alike),
    )
