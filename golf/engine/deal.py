"""A deal: one deck laid out as seven columns, a waste card and a stock."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Self

from golf.engine.cards import CARDS, DECK
from golf.engine.errors import InvalidDeal, quote
from golf.engine.words import say

COLUMNS = 7
COLUMN_HEIGHT = 5
COLUMN_CARDS = COLUMNS * COLUMN_HEIGHT
STOCK_SIZE = 16
CODE_LENGTH = 2 * len(DECK)

Columns = tuple[tuple[str, ...], ...]
#: Some cards of a deal: where they are (for messages), the cards, and how many belong there.
Pile = tuple[str, Sequence[str], int]

# Every request that touches a game decodes its deal, and itemgetter slices in C.
_cut_cards = itemgetter(*(slice(at, at + 2) for at in range(0, CODE_LENGTH, 2)))
_cut_columns = itemgetter(
    *(slice(at, at + COLUMN_HEIGHT) for at in range(0, COLUMN_CARDS, COLUMN_HEIGHT))
)


@dataclass(frozen=True, slots=True)
class Deal:
    """The last card of a column is exposed, and the first card of the stock is turned first.

    The constructor trusts its arguments. The `from_` methods and `read_board` check theirs.
    """

    columns: Columns
    waste: str
    stock: tuple[str, ...]

    @property
    def code(self) -> str:
        """The columns, the waste card and the stock as 104 characters, for storage."""
        return "".join(map("".join, self.columns)) + self.waste + "".join(self.stock)

    @classmethod
    def from_code(cls, code: str) -> Self:
        if len(code) != CODE_LENGTH:
            # Not translated: only damaged storage has such a code.
            raise InvalidDeal(f"a deal's code has {CODE_LENGTH} characters, not {len(code)}")
        cards = _cut_cards(code)
        if set(cards) != CARDS:
            check_piles([(say("the code"), cards, len(DECK))])
        return cls._lay_out(cards)

    @classmethod
    def from_json(cls, obj: object) -> Self:
        """Read `{"columns": [[card, ...], ...], "waste": card, "stock": [card, ...]}`."""
        if not isinstance(obj, dict):
            raise InvalidDeal(say("a deal must be an object with columns, waste and stock"))
        for key in ("columns", "waste", "stock"):
            if key not in obj:
                raise InvalidDeal(say("the deal has no {key}", key=key))
        if not isinstance(obj["columns"], list | tuple) or len(obj["columns"]) != COLUMNS:
            raise InvalidDeal(say("columns must be a list of {n} lists of cards", n=COLUMNS))
        piles = [
            _json_pile(say("column {n}", n=number), column, COLUMN_HEIGHT)
            for number, column in enumerate(obj["columns"], 1)
        ]
        piles.append(_json_pile("waste", [obj["waste"]], 1))
        piles.append(_json_pile("stock", obj["stock"], STOCK_SIZE))
        check_piles(piles)
        return cls._lay_out(tuple(card for _, cards, _ in piles for card in cards))

    @classmethod
    def shuffled(cls, rng: random.Random | None = None) -> Self:
        """A plain shuffle, by default from the operating system's randomness."""
        cards = list(DECK)
        (rng or random.SystemRandom()).shuffle(cards)
        return cls._lay_out(tuple(cards))

    @classmethod
    def _lay_out(cls, cards: tuple[str, ...]) -> Self:
        return cls(_cut_columns(cards), cards[COLUMN_CARDS], cards[COLUMN_CARDS + 1 :])


def _json_pile(place: str, cards: object, size: int) -> Pile:
    if not isinstance(cards, list | tuple):
        raise InvalidDeal(say("{place}: must be a list of {n} cards", place=place, n=size))
    for card in cards:
        if card is None:
            raise InvalidDeal(
                say("{place}: a card is null, and a deal must show every card", place=place)
            )
        if not isinstance(card, str):
            raise InvalidDeal(say('{place}: a card must be a string such as "TH"', place=place))
    return place, cards, size


def check_piles(piles: Sequence[Pile]) -> None:
    """Raise InvalidDeal at the first unknown or repeated card, or pile of the wrong size."""
    absent = absent_cards(piles)
    seen: dict[str, str] = {}
    for place, cards, _ in piles:
        for card in cards:
            if card not in CARDS:
                raise InvalidDeal(
                    say("{place}: unknown card {card}", place=place, card=quote(card)) + absent
                )
            if card in seen:
                fault = say(
                    "{place}: duplicate card {card}, first in {first}",
                    place=place,
                    card=card,
                    first=seen[card],
                )
                raise InvalidDeal(fault + absent)
            seen[card] = place
    for place, cards, size in piles:
        if len(cards) != size:
            counts = {"place": place, "n": size, "found": len(cards)}
            if size == 1:
                raise InvalidDeal(say("{place}: expected 1 card, found {found}", **counts) + absent)
            raise InvalidDeal(say("{place}: expected {n} cards, found {found}", **counts) + absent)


def absent_cards(piles: Sequence[Pile]) -> str:
    """The end of a message, naming the cards that are in no pile if they are few enough to list."""
    present = {card for _, cards, _ in piles for card in cards}
    absent = [card for card in DECK if card not in present]
    missing = say("(missing: {cards})", cards=" ".join(absent))
    return f" {missing}" if 0 < len(absent) <= STOCK_SIZE else ""
