"""Board text from a file or standard input."""

import click

from golf.cli.text import printable
from golf.engine import Deal, InvalidDeal, read_board

MAX_BYTES = 1 << 20


class UnreadableBoard(click.ClickException):
    exit_code = 2

    def __init__(self, path: str, cause: str) -> None:
        super().__init__(printable(f"{display_name(path)}: {cause}"))


def display_name(path: str) -> str:
    return "standard input" if path == "-" else printable(path)


def read_board_file(path: str) -> Deal:
    try:
        with click.open_file(path, "rb") as file:
            text = file.read(MAX_BYTES + 1)
        if len(text) > MAX_BYTES:
            raise UnreadableBoard(path, "too large to be a board")
        return read_board(text)
    except OSError as error:
        raise UnreadableBoard(path, error.strerror or str(error)) from error
    except InvalidDeal as error:
        raise UnreadableBoard(path, str(error)) from error
