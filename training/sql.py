"""The statements that serve and mark a puzzle. Through the ORM, serving one cost 2 to 5 W."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from typing import Any
from uuid import UUID

from api.sql import Table, marks, read, split, stored_values, write
from golf.models import Analysis
from training.models import Drill, Puzzle

_DRILL, _PUZZLE = Table(Drill), Table(Puzzle)
_WAITING = Table(Analysis, "game", "waiting_puzzles")

_DRILLS = f"""
    SELECT {_DRILL.columns}, {_PUZZLE.columns}
    FROM training_drill JOIN training_puzzle ON training_puzzle.id = puzzle_id
    WHERE player_id = %s
"""
_WAITING_GAMES = f"""
    SELECT {_WAITING.columns} FROM golf_game JOIN golf_analysis ON game_id = golf_game.id
    WHERE player_id = %s AND waiting_puzzles IS NOT NULL
"""


def drill_of(player: UUID, puzzle: UUID) -> Drill | None:
    return next(_drills(f"{_DRILLS} AND puzzle_id = %s", player, puzzle), None)


def due(player: UUID, theme: str, now: datetime, limit: int) -> Iterator[Drill]:
    """Those on show, then those that return, and then mistakes, newest and costliest first."""
    statement = f"""{_DRILLS} AND due_at <= %s AND %s IN ('', theme)
        ORDER BY shown_at NULLS LAST, answered DESC, due_at DESC, given_away DESC, puzzle_id
        LIMIT %s
    """
    return _drills(statement, player, now, theme, limit)


def from_game(player: UUID, game: UUID) -> Iterator[Drill]:
    return _drills(f"{_DRILLS} AND game_id = %s ORDER BY given_away DESC, move_index", player, game)


def next_in_stock(player: UUID, theme: str) -> Puzzle | None:
    """One that another request has only just shown is not passed over.

    The ids are random, so each round of the five themes comes in an order that gives none away.
    """
    statement = f"""
        SELECT {_PUZZLE.columns} FROM training_puzzle WHERE id = (
            SELECT id FROM training_puzzle
            WHERE place IS NOT NULL AND %s IN ('', theme) AND id NOT IN (
                SELECT puzzle_id FROM training_drill WHERE player_id = %s AND shown_at IS NULL
            )
            ORDER BY place, id LIMIT 1
        )
    """
    return next(map(_PUZZLE.load, read(statement, theme, player)), None)


def show_new(player: UUID, puzzle: UUID, now: datetime) -> None:
    """Two requests at once choose the same puzzle, and one of them stores that."""
    statement = """
        INSERT INTO training_drill
            (player_id, puzzle_id, due_at, shown_at, answered, correct, correct_in_a_row)
        VALUES (%s, %s, %s, %s, 0, 0, 0) ON CONFLICT DO NOTHING
    """
    write(statement, player, puzzle, now, now)


def show_if_due(drill: Drill, now: datetime) -> None:
    statement = """
        UPDATE training_drill SET shown_at = %s WHERE id = %s AND shown_at IS NULL AND due_at <= %s
    """
    write(statement, now, drill.pk, now)


def end_showing(drill: Drill, in_a_row: int, day: date, due_at: datetime | None) -> bool:
    """False if another answer has ended it already."""
    statement = """
        UPDATE training_drill
        SET shown_at = NULL, answered = answered + 1, correct = correct + %s,
            correct_in_a_row = %s, answered_on = %s, due_at = %s
        WHERE id = %s AND shown_at = %s
    """
    return bool(write(statement, min(in_a_row, 1), in_a_row, day, due_at, drill.pk, drill.shown_at))


def waiting_since(player: UUID, since: datetime, limit: int) -> dict[UUID, Any]:
    """The puzzles that the analysis has left, by game, in the player's newest games with any."""
    statement = f"{_WAITING_GAMES} AND started_at >= %s ORDER BY started_at DESC LIMIT %s"
    return dict(map(_WAITING.values, read(statement, player, since, limit)))


def waiting_in(player: UUID, game: UUID) -> dict[UUID, Any]:
    return dict(map(_WAITING.values, read(f"{_WAITING_GAMES} AND game_id = %s", player, game)))


def take_waiting(games: Sequence[UUID], puzzles: Sequence[Puzzle]) -> None:
    """A game that was analysed again offers its puzzles again, and those are left as they are."""
    fields = Puzzle._meta.concrete_fields
    names = ", ".join(f'"{field.column}"' for field in fields)
    rows = marks(len(puzzles), f"({marks(len(fields))})")
    write(
        f"INSERT INTO training_puzzle ({names}) VALUES {rows} ON CONFLICT DO NOTHING",
        *(value for puzzle in puzzles for value in stored_values(puzzle, fields)),
    )
    of_these = f"game_id IN ({marks(len(games))})"
    write(
        f"""
        INSERT INTO training_drill
            (player_id, puzzle_id, due_at, answered, correct, correct_in_a_row)
        SELECT player_id, training_puzzle.id, started_at, 0, 0, 0
        FROM training_puzzle JOIN golf_game ON golf_game.id = game_id
        WHERE {of_these} ON CONFLICT DO NOTHING
        """,
        *games,
    )
    write(f"UPDATE golf_analysis SET waiting_puzzles = NULL WHERE {of_these}", *games)


def _drills(statement: str, *values: Any) -> Iterator[Drill]:
    for row in read(statement, *values):
        of_drill, of_puzzle = split(row, _DRILL, _PUZZLE)
        drill = _DRILL.load(of_drill)
        drill.puzzle = _PUZZLE.load(of_puzzle)
        yield drill
