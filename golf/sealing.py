"""Who may see which cards, and which lines a sealed game accepts.

In a sealed mode no move is judged against an unseen card, and a card is shown only after its turn
is stored.
"""

from collections.abc import Sequence
from enum import Enum, auto
from uuid import UUID

from django.utils.translation import gettext as _

from golf.engine import TURN, Deal, InvalidDeal
from golf.errors import Overtaken, Sealed
from golf.fields import layout_of
from golf.holes import Hole
from golf.models import Game
from golf.modes import MODES


class Part(Enum):
    TABLE = auto()
    """The columns, the cards that have turned, and a game's own line."""
    STOCK = auto()
    """The cards that have not turned."""
    SOLUTION = auto()
    """Whatever the solver says of the whole deal, such as a best line or a review."""


class Role(Enum):
    MODERATOR = auto()
    """Staff who may look at games, and not at secrets."""


Viewer = UUID | Role | None
"""A player's id, a role, or None for the public."""


def may_see(viewer: Viewer, part: Part, of: Game | Hole) -> bool:
    """May this viewer see these cards? Every route, stream, export and admin page asks here."""
    if isinstance(of, Hole):
        return of.is_final or (part is Part.TABLE and of.has_opened)
    if viewer is not None and viewer == of.player_id:
        mode = MODES.get(of.mode)  # A damaged game may have a mode that does not exist.
        was_given = part is Part.TABLE or (part is Part.STOCK and mode and not mode.sealed)
        has_ended_own_order = mode and mode.own_orders and of.finished_at
        return bool(was_given or has_ended_own_order) or not _is_secret(of)
    return (of.finished_at is not None or viewer is Role.MODERATOR) and not _is_secret(of)


def _is_secret(game: Game) -> bool:
    """It fails closed: a game that should have a hole, and has none, stays secret."""
    if game.hole:
        return not game.hole.is_final
    mode = MODES.get(game.mode)
    if mode is None or mode.sealed or mode.shared:
        return True
    try:
        # A deal that was tried in practice may since have been made a shared hole.
        return has_secret_layout(game.deal)
    except InvalidDeal:
        return False  # It was its player's own, and is no hole's.


def has_secret_layout(deal: Deal) -> bool:
    unrevealed = Hole.objects.filter(layout=layout_of(deal), revealed_at=None)
    return not all(hole.is_final for hole in unrevealed)


def shown_stock(viewer: Viewer, of: Game | Hole) -> Sequence[str | None]:
    """The stock, with None for each card that the viewer may not see."""
    stock = of.deal.stock
    if may_see(viewer, Part.STOCK, of):
        return stock
    turned = of.turned if isinstance(of, Hole) else of.moves.count(TURN)
    return [*stock[:turned], *[None] * (len(stock) - turned)]


def check_line(game: Game, line: str, *, may_turn: bool) -> None:
    """Looks only at the two lines and never at the cards, so a refusal tells nothing of them."""
    mode = game.mode_info
    if not mode.sealed:
        return
    if mode.live and line.count(TURN) > game.moves.count(TURN):
        raise Sealed(_("In a match the server turns the stock, for everyone at once. Say ready."))
    settled = game.moves[: game.moves.rfind(TURN) + 1]
    if not line.startswith(settled):
        raise (
            Overtaken
            if mode.live
            else Sealed(_("In this game a turned card cannot be taken back."))
        )
    added = line[len(settled) :]
    if TURN in (added[:-1] if may_turn else added):
        raise Sealed(
            _("In this game each turn must be saved, as a line's last move, before the next.")
        )
