"""A line is a string of moves: 1-7 plays that column and D turns the stock."""

import re

from golf.engine.errors import UnreadableMove, quote

TURN = "D"
COLUMN_MOVES = "1234567"

_SEPARATORS = re.compile(r"[\s,]+")
_NO_MOVE = re.compile(f"[^{COLUMN_MOVES}{TURN}]")


def parse_line(text: str) -> str:
    """The canonical form of a line that may have lower case, spaces and commas."""
    if not _NO_MOVE.search(text):
        return text
    line = _SEPARATORS.sub("", text).replace(TURN.lower(), TURN)
    if found := _NO_MOVE.search(line):
        raise unreadable(found[0], found.start())
    return line


def unreadable(character: str, index: int) -> UnreadableMove:
    return UnreadableMove(
        f"Move {index + 1} is {quote(character)}, which is no move: "
        f"1-7 plays a column and {TURN} turns the stock.",
        index,
    )
