"""Words for the terminal, and text from elsewhere made safe to print there."""

import unicodedata

from rich.cells import cell_len, set_cell_size

# Controls, direction overrides, lone surrogates and line breaks: what can move or hide text.
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# Persian and the Indian scripts need the two joiners to spell some names.
_JOINERS = "\u200c\u200d"


def printable(text: str) -> str:
    return "".join(
        "?" if unicodedata.category(char) in _UNPRINTABLE and char not in _JOINERS else char
        for char in text
    )


def isolated(name: str) -> str:
    """A right-to-left name would draw the numbers beside it into its own direction.

    The left-to-right marks do the isolate's job for terminals that know only the older controls.
    """
    name = printable(name)
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name):
        return f"\N{LRM}\N{FSI}{name}\N{PDI}\N{LRM}"
    return name


def fitted(name: str, width: int) -> str:
    """A name cut or padded to fill a column."""
    name = set_cell_size(printable(name), width).rstrip()
    return isolated(name) + " " * (width - cell_len(name))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if abs(number) == 1 else 's'}"


def against_par(to_par: int) -> str:
    if to_par == 0:
        return "level par"
    return f"{abs(to_par)} {'under' if to_par < 0 else 'over'}"
