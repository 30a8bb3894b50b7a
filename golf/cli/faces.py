"""Cards as the terminal shows them."""

from rich.text import Text

from golf.engine.cards import card_label, rank_label


def face(card: str, *, ascii_only: bool) -> Text:
    """Three characters wide, so that cards line up."""
    label = rank_label(card[0]) + card[1] if ascii_only else card_label(card)
    return Text(f"{label:>3}", style="red" if card[1] in "DH" else "")
