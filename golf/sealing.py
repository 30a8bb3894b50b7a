"""The Medal's sealed stock: one check and one mask.

Together they mean that no move is judged against an unseen card, and that a card is shown only
after its turn is stored.
"""

from collections.abc import Sequence

from golf.engine import TURN
from golf.errors import Sealed
from golf.models import Game


def check_line(game: Game, line: str, *, may_turn: bool) -> None:
    """Looks only at the two lines and never at the cards, so a refusal tells nothing of them."""
    if not game.mode_info.sealed:
        return
    settled = game.moves[: game.moves.rfind(TURN) + 1]
    if not line.startswith(settled):
        raise Sealed("In the Medal a turned card cannot be taken back.")
    added = line[len(settled) :]
    if TURN in (added[:-1] if may_turn else added):
        raise Sealed(
            "In the Medal each turn must be saved, as a line's last move, before the next."
        )


def shown_stock(game: Game) -> Sequence[str | None]:
    stock = game.deal.stock
    if not (game.mode_info.sealed and game.awaits_final):
        return stock
    turned = game.moves.count(TURN)
    return [*stock[:turned], *[None] * (len(stock) - turned)]
