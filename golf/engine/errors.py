"""What the engine refuses. Every error survives pickling, so it can cross a process pool."""

QUOTE_LIMIT = 24


class InvalidDeal(ValueError):
    """The input is not one whole deck laid out for Golf."""


class MoveError(ValueError):
    """A line went wrong at `move_index`, counted from 0."""

    def __init__(self, message: str, move_index: int) -> None:
        super().__init__(message, move_index)
        self.move_index = move_index

    def __str__(self) -> str:
        return str(self.args[0])


class UnreadableMove(MoveError):
    """A character that is no move in any position."""


class IllegalMove(MoveError):
    """A move that the rules do not allow where it was played."""


def quote(text: str) -> str:
    """Someone's input, made short and printable enough for a one-line message."""
    return repr(text if len(text) <= QUOTE_LIMIT else text[:QUOTE_LIMIT] + "...")
