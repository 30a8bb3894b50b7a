"""The cards on the table."""

from collections import Counter

from rich.text import Text

from golf.cli.client.api import Json
from golf.cli.faces import face
from golf.engine.cards import DECK, RANKS, rank_label
from golf.engine.deal import COLUMN_HEIGHT
from golf.engine.line import COLUMN_MOVES, TURN

WIDTH = 7
CARD_STYLE = "black on bright_white"
PLAYABLE_STYLE = "bold black on bright_yellow"
BACK_STYLE = "bright_white on blue"


def draw_table(game: Json, legal_moves: str, cursor: str, *, ascii_only: bool) -> Text:
    """Brackets mark what plays and arrows the cursor, so nothing depends on colour."""
    position = game["position"]

    def card(code: str, playable: bool = False) -> Text:
        left, right = "[]" if playable else "  "
        inked = face(code, ascii_only=ascii_only)
        inked = Text.assemble(left, inked, right, style=PLAYABLE_STYLE if playable else CARD_STYLE)
        return Text.assemble(" ", inked, " ")

    def heading(move: str) -> Text:
        if move == cursor and legal_moves:
            return Text(f"> {move} <".center(WIDTH), "bold")
        return Text(move.center(WIDTH), "dim")

    rows = [Text().join(map(heading, COLUMN_MOVES))]
    for depth in range(COLUMN_HEIGHT):
        row = Text()
        for move, column in zip(COLUMN_MOVES, position["columns"], strict=True):
            if depth < len(column):
                row += card(column[depth], depth == len(column) - 1 and move in legal_moves)
            else:
                row.append(("." if depth == 0 else "").center(WIDTH), "dim")
        rows.append(row)

    left = position["stock_left"]
    stock = Text(f"[{left:^3}]", BACK_STYLE) if left else Text("  .  ", "dim")
    rows += [
        Text(),
        Text.assemble(heading(TURN), ("Stock", "dim"), "  ", stock, "   ", ("Waste ", "dim")),
    ]
    rows[-1] += card(position["waste"])
    return Text("\n").join(rows)


def draw_unseen(game: Json) -> Text:
    """How many of each rank are in the stock, counted from the cards seen, as in the Medal."""
    deal = game["deal"]
    seen = {card for column in deal["columns"] for card in column}
    seen.update([deal["waste"]], deal["stock"][: game["moves"].count(TURN)])
    unseen = Counter(card[0] for card in DECK if card not in seen)
    return Text.assemble(
        (" Rank    " + "".join(f"{rank_label(rank):>3}" for rank in RANKS) + "\n", "dim"),
        (" In stock", "dim"),
        "".join(f"{unseen[rank] or '.':>3}" for rank in RANKS),
    )
