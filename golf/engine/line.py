"""A line is a string of moves: 1-7 plays that column and D turns the stock."""

import re

from golf.engine.errors import UnreadableMove, quote
from golf.engine.words import say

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
    message = say(
        "Move {n} is {character}, which is no move: 1-7 plays a column and D turns the stock.",
        n=index + 1,
        character=quote(character),
    )
    return UnreadableMove(message, index)
