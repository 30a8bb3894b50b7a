"""Board text, the form that PySolFC's tools and black-hole-solver use.

It is written in one way and read in the many ways that people type and save it. Leniency is safe
here because whatever is read must still come to exactly one deck.
"""

import codecs
import re
import unicodedata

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

STOCK, WASTE = "Talon", "Foundations"
HEADERS = {
    "talon": STOCK,
    "stock": STOCK,
    "foundations": WASTE,
    "foundation": WASTE,
    "waste": WASTE,
}
HEADER_SIZES = {STOCK: STOCK_SIZE, WASTE: 1}

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_BYTE_ORDER_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_WORD = re.compile(r'[^\s,;:"]+')
# Byte-order marks, zero-width characters, direction marks, and the selectors that follow emoji.
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f]")
_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS")


def write_board(deal: Deal) -> str:
    lines = [f"{STOCK}: {' '.join(deal.stock)}", f"{WASTE}: {deal.waste}"]
    lines += map(" ".join, deal.columns)
    return "\n".join(lines) + "\n"


def read_board(text: str | bytes) -> Deal:
    """The deal in some board text. InvalidDeal names the line and the cause."""
    headed: dict[str, Pile] = {}
    columns: list[Pile] = []
    piles: list[Pile] = []
    for number, line in enumerate(_LINE_BREAK.split(_decode(text)), 1):
        place, words = f"line {number}", _words(line)
        if not words or (not piles and _is_title(line, words)):
            continue
        if header := HEADERS.get(words[0].lower()):
            if header in headed:
                raise InvalidDeal(f"{place}: a second {header} line, after {headed[header][0]}")
            pile = headed[header] = (place, words[1:], HEADER_SIZES[header])
        else:
            pile = (place, words, COLUMN_HEIGHT)
            columns.append(pile)
        piles.append(pile)
    if not piles:
        raise InvalidDeal(f"line 1: no board found (it starts with a line like '{STOCK}: 3S TS')")

    check_piles(piles)
    lacking = [f"a '{header}:' line" for header in HEADER_SIZES if header not in headed]
    if len(columns) < COLUMNS:
        lacking.append(f"{COLUMNS - len(columns)} of its {COLUMNS} columns")
    if lacking:
        raise InvalidDeal(
            f"{piles[-1][0]}: the board ends without {' or '.join(lacking)}{absent_cards(piles)}"
        )
    return Deal(
        tuple(tuple(cards) for _, cards, _ in columns), headed[WASTE][1][0], tuple(headed[STOCK][1])
    )


def _decode(text: str | bytes) -> str:
    if isinstance(text, str):
        return text
    for marks, encoding in _BYTE_ORDER_MARKS:
        if text.startswith(marks):
            return text.decode(encoding, "replace")
    # Without a mark, UTF-16 shows in the zero byte that each Latin letter has.
    even, odd = text[::2].count(0), text[1::2].count(0)
    if max(even, odd) > len(text) // 4:
        return text.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        return text.decode()
    except UnicodeDecodeError:
        return text.decode("cp1252", "replace")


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
