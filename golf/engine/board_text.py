"""Board text, the form that PySolFC's tools and black-hole-solver use.

It is written in one way and read in the many ways that people type and save it. Leniency is safe
here because whatever is read must still come to exactly one deck.
"""

import json
import re
import unicodedata
from functools import reduce

from golf.engine.cards import CARDS
from golf.engine.deal import (
    COLUMN_HEIGHT,
    COLUMNS,
    STOCK_SIZE,
    Deal,
    Pile,
    absent_cards,
    check_piles,
)
from golf.engine.errors import InvalidDeal
from golf.engine.words import say

STOCK, WASTE = "Stock", "Waste"
HEADERS = {
    "talon": STOCK,
    "stock": STOCK,
    "foundations": WASTE,
    "foundation": WASTE,
    "waste": WASTE,
}
HEADER_SIZES = {STOCK: STOCK_SIZE, WASTE: 1}
#: What PySolFC and black-hole-solver call the two piles.
SOLVER_HEADERS = {STOCK: "Talon", WASTE: "Foundations"}
#: black-hole-solver prints "[START BOARD]", which reads as a title, the deal, and then this mark.
#: Its moves and each later position follow.
END_MARK = ["[END", "BOARD]"]

_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
# A byte that is not UTF-8, such as Windows-1252's no-break space, is read as U+FFFD.
_WORD = re.compile(r'[^\s,;:"\ufffd]+')
# Byte-order marks, zero-width characters, direction marks, and the selectors that follow emoji.
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f]")
_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS")


def write_board(deal: Deal) -> str:
    piles = {STOCK: deal.stock, WASTE: [deal.waste]}
    lines = [f"{SOLVER_HEADERS[header]}: {' '.join(cards)}" for header, cards in piles.items()]
    lines += map(" ".join, deal.columns)
    return "\n".join(lines) + "\n"


def read_board(text: str | bytes) -> Deal:
    """The deal in some board text. InvalidDeal names the line and the cause."""
    if isinstance(text, bytes):
        text = text.decode(json.detect_encoding(text), "replace")
    headed: dict[str, Pile] = {}
    typed_headers: set[str] = set()
    columns: list[Pile] = []
    piles: list[Pile] = []
    for number, line in enumerate(_LINE_BREAK.split(text), 1):
        place, words = say("line {n}", n=str(number)), _words(line)
        if [word.upper() for word in words] == END_MARK:
            break
        if not words or (not piles and _is_title(line, words)):
            continue
        if header := HEADERS.get(words[0].lower()):
            typed = words[0].capitalize()
            if header in headed:
                raise InvalidDeal(
                    say(
                        "{place}: a second {header} line, after {first}",
                        place=place,
                        header=typed,
                        first=headed[header][0],
                    )
                )
            typed_headers.add(typed)
            pile = headed[header] = (place, words[1:], HEADER_SIZES[header])
        else:
            pile = (place, words, COLUMN_HEIGHT)
            columns.append(pile)
        piles.append(pile)
    if not piles:
        raise InvalidDeal(
            say(
                "line 1: no board found (it starts with a line like '{header}: 3S TS')",
                header=STOCK,
            )
        )

    check_piles(piles)
    # Ask for a missing header in the vocabulary of the one that was typed.
    names = SOLVER_HEADERS if typed_headers - set(HEADER_SIZES) else {}
    lacking = [
        say("a '{header}:' line", header=names.get(each, each))
        for each in HEADER_SIZES
        if each not in headed
    ]
    if len(columns) < COLUMNS:
        lacking.append(say("{n} of its {all} columns", n=COLUMNS - len(columns), all=COLUMNS))
    if lacking:
        what = reduce(lambda one, other: say("{one} or {other}", one=one, other=other), lacking)
        fault = say("{place}: the board ends without {what}", place=piles[-1][0], what=what)
        raise InvalidDeal(fault + absent_cards(piles))
    return Deal(
        tuple(tuple(cards) for _, cards, _ in columns), headed[WASTE][1][0], tuple(headed[STOCK][1])
    )


def _words(line: str) -> list[str]:
    """The words before any comment: cards in canonical form, anything else as it was typed."""
    line = unicodedata.normalize("NFKC", _INVISIBLE.sub("", line)).partition("#")[0]
    return [_card(word) or word for word in _WORD.findall(line)]


def _card(word: str) -> str | None:
    card = word.upper().translate(_SUIT_LETTERS).replace("10", "T")
    return card if card in CARDS else None


def _is_title(line: str, words: list[str]) -> bool:
    """Prose can hold a card by chance ("as"), and a column a typo, so the majority decides."""
    if words[0].lower() in HEADERS:
        if line.partition(":")[0].strip().lower() in HEADERS:
            return False
        words = words[1:]
    return 2 * sum(word in CARDS for word in words) <= len(words)
