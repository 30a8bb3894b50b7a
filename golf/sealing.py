"""What may be shown of a game, and which lines a sealed game accepts.

In a sealed mode no move is judged against an unseen card, and a card is shown only after its turn
is stored. These checks fail closed: such a game is masked and private until its seal is opened.
"""

from collections.abc import Sequence

from golf import seals
from golf.engine import TURN
from golf.errors import Sealed
from golf.models import Game
from golf.modes import MODES


def holds_secret(game: Game) -> bool:
    """Whether the game's deal is secret now. Every route and admin page that shows a game asks."""
    if game.final_at:
        return not seals.has_passed(game.final_at)
    mode = MODES.get(game.mode)  # A damaged game may have a mode that does not exist.
    if mode is None or mode.sealed or mode.shared:
        return not seals.was_opened(seals.seal_name(game.mode, game.date, game.deal))
    # A deal that was tried in practice may since have been made a shared hole.
    return seals.is_secret(game.deal)


def is_public(game: Game) -> bool:
    return game.finished_at is not None and not holds_secret(game)


def check_line(game: Game, line: str, *, may_turn: bool) -> None:
    """Looks only at the two lines and never at the cards, so a refusal tells nothing of them."""
    if not game.mode_info.sealed:
        return
    settled = game.moves[: game.moves.rfind(TURN) + 1]
    if not line.startswith(settled):
        raise Sealed("In this game a turned card cannot be taken back.")
    added = line[len(settled) :]
    if TURN in (added[:-1] if may_turn else added):
        raise Sealed(
            "In this game each turn must be saved, as a line's last move, before the next."
        )


def shown_stock(game: Game) -> Sequence[str | None]:
    """In a mode that is not sealed, the player was given the whole stock as the game began."""
    return masked_stock(game) if game.mode_info.sealed and holds_secret(game) else game.deal.stock


def masked_stock(game: Game) -> Sequence[str | None]:
    stock, turned = game.deal.stock, game.moves.count(TURN)
    return [*stock[:turned], *[None] * (len(stock) - turned)]
