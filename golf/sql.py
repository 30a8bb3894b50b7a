"""The statements that start, save and finish a game."""

from uuid import UUID

from api.sql import Table, read, write
from golf.holes import Hole
from golf.models import Game

GAMES, HOLES = Table(Game), Table(Hole)


def own_game(player_id: UUID, game_id: UUID, *, lock: bool) -> Game | None:
    """With its hole loaded."""
    for row in read(
        f"""
        SELECT {GAMES.columns}, {HOLES.columns}
        FROM golf_game LEFT JOIN golf_hole ON golf_hole.id = hole_id
        WHERE golf_game.id = %s AND player_id = %s AND NOT damaged
        {"FOR NO KEY UPDATE OF golf_game" if lock else ""}
        """,
        game_id,
        player_id,
    ):
        game = GAMES.load(row[: GAMES.width])
        if game.hole_id:
            game.hole = HOLES.load(row[GAMES.width :])
        return game
    return None


def save_line_unless_changed(game: Game, moves: str) -> bool:
    """False if the game is no longer as it was read. So a save needs no lock and no transaction."""
    changed = write(
        """
        UPDATE golf_game SET moves = %s, version = version + 1
        WHERE id = %s AND version = %s AND player_id = %s AND finished_at IS NULL AND NOT damaged
        """,
        moves,
        game.pk,
        game.version,
        game.player_id,
    )
    return bool(changed)
