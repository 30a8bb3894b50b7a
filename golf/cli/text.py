"""Words for the terminal, and text from elsewhere made safe to print there."""

import unicodedata

# Controls, direction overrides, lone surrogates and line breaks: what can move or hide text.
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def printable(text: str) -> str:
    return "".join("?" if unicodedata.category(char) in _UNPRINTABLE else char for char in text)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if abs(number) == 1 else 's'}"


def against_par(to_par: int) -> str:
    if to_par == 0:
        return "level par"
    return f"{abs(to_par)} {'under' if to_par < 0 else 'over'}"
