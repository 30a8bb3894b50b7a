"""The statements that nearly every request makes."""

from uuid import UUID

from accounts.models import Player, Token
from api.sql import Table, read

TOKENS, PLAYERS = Table(Token), Table(Player)


def token_with_player(digest: str) -> Token | None:
    for row in read(
        f"""
        SELECT {TOKENS.columns}, {PLAYERS.columns}
        FROM accounts_token JOIN accounts_player ON accounts_player.id = player_id
        WHERE digest = %s
        """,
        digest,
    ):
        token = TOKENS.load(row[: TOKENS.width])
        token.player = PLAYERS.load(row[TOKENS.width :])
        return token
    return None


def lock_and_read_ban(player_id: UUID) -> bool | None:
    """None if there is no such player."""
    found = read("SELECT banned FROM accounts_player WHERE id = %s FOR NO KEY UPDATE", player_id)
    return bool(found[0][0]) if found else None
