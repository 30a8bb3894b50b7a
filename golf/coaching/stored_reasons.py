"""A decision's reason as it is stored: a code and its values, or in English by release 1.1.

The English is read back when it is asked for, which spares an upgrade rewriting every analysis.
"""

import re
from typing import Any

from golf.engine.cards import RANK_NAMES, SUIT_SYMBOLS
from golf.engine.reasons import ADVICE, LESSONS, Reason
from languages.wording import pattern_of

RANK_OF = {name: rank for rank, name in RANK_NAMES.items()}
SUIT_OF = {symbol: suit for suit, symbol in SUIT_SYMBOLS.items()}


def write(reason: Reason | None) -> list[Any] | None:
    return None if reason is None else [reason.code, reason.values]


def read(stored: list[Any] | str | None) -> Reason | None:
    if not stored:
        return None
    if isinstance(stored, list):
        return Reason(*stored)
    advice, *lessons = map(_read_sentence, re.split(r"(?<=\.) ", stored.replace(" an ", " a ")))
    if advice is None:
        return None
    return Reason(advice["code"], advice["values"] | {"lessons": list(filter(None, lessons))})


def _read_sentence(sentence: str) -> dict[str, Any] | None:
    for code, message in (ADVICE | LESSONS).items():
        if found := pattern_of(message).fullmatch(sentence):
            values = {name: _read_value(name, text) for name, text in found.groupdict().items()}
            return {"code": code, "values": values}
    return None


def _read_value(name: str, text: str) -> str | int:
    match name:
        case "card":
            return text[:-1].replace("10", "T") + SUIT_OF[text[-1]]
        case "rank":
            return RANK_OF[text]
        case "run" | "ranks":
            return " ".join(re.split("-|, ", text.replace("10", "T")))
        case "followers":
            names = text.split(" and ")
            return " ".join(
                RANK_OF[each.removesuffix("s")]
                for each in names
                for _ in range(1 + (each[-1] == "s"))
            )
    return int(text)
