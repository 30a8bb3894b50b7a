"""A card is a two-letter string: rank, then suit, as in "TH"."""

from golf.engine.words import gettext_noop, say

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)
CARDS = frozenset(DECK)

SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
RANK_NAMES = {rank: rank for rank in RANKS} | {
    "A": gettext_noop("Ace"),
    "T": "10",
    "J": gettext_noop("Jack"),
    "Q": gettext_noop("Queen"),
    "K": gettext_noop("King"),
}


def rank_name(rank: str) -> str:
    return say(RANK_NAMES[rank])


def a_rank(rank: str) -> str:
    """A rank with its article, for a sentence: "an Ace", "a 10"."""
    return f"{'an' if rank in 'A8' else 'a'} {RANK_NAMES[rank]}"


def rank_label(rank: str) -> str:
    """A rank as it is printed on a card."""
    return "10" if rank == "T" else rank


def card_label(card: str) -> str:
    """A card as it is printed: "10♥"."""
    return rank_label(card[0]) + SUIT_SYMBOLS[card[1]]
