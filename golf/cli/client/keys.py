"""Key presses, as they happen."""

import os
import re
import select
import sys
import termios
import tty
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from golf.cli.client.layouts import LETTERS, NUMBERS

UP, DOWN, RIGHT, LEFT = ARROWS = ("up", "down", "right", "left")
ENTER = "enter"
IDLE = "idle"
IDLE_SECONDS = 0.1
END_OF_INPUT = b"\x04"

# An escape sequence is one key: the D that ends the left arrow's must not turn the stock.
_KEY = re.compile(rb"\x1b\[\[?[0-?]*[ -/]*[@-~]|\x1bO.|[\xc0-\xff][\x80-\xbf]*|.", re.DOTALL)
# The start of an escape sequence, or of a character of two or three bytes.
_UNFINISHED = re.compile(rb"(\x1b(\[\[?[0-?]*[ -/]*|O)?|[\xc0-\xdf]|[\xe0-\xef][\x80-\xbf]?)\Z")
_ARROW_ENDINGS = dict(zip(b"ABCD", ARROWS, strict=True))


@contextmanager
def keyboard() -> Iterator[Iterator[str]]:
    """Keys from standard input, until it ends.

    The terminal stays unbuffered throughout. click.getchar switches modes for each key, which
    throws away whatever was typed while a request was under way.
    """
    descriptor = sys.stdin.fileno()
    if not os.isatty(descriptor):
        yield _read_keys(descriptor, LETTERS)  # In a pipe, punctuation only lays the moves out.
        return
    settings = termios.tcgetattr(descriptor)
    try:
        tty.setcbreak(descriptor)
        # Ctrl-Z would leave the shell on our screen, and quitting loses nothing anyway.
        unbuffered = termios.tcgetattr(descriptor)
        unbuffered[tty.CC][termios.VSUSP] = os.fpathconf(descriptor, "PC_VDISABLE")
        termios.tcsetattr(descriptor, termios.TCSANOW, unbuffered)
        yield _read_keys(descriptor, LETTERS | NUMBERS)
    finally:
        termios.tcsetattr(descriptor, termios.TCSAFLUSH, settings)


def _read_keys(descriptor: int, layout: Mapping[str, str]) -> Iterator[str]:
    pending = b""
    while True:
        if not select.select([descriptor], [], [], IDLE_SECONDS)[0]:
            pending = b""
            yield IDLE
            continue
        if not (chunk := os.read(descriptor, 1024)):
            return
        typed, end, _ = (pending + chunk).partition(END_OF_INPUT)
        keys, pending = split_keys(typed, layout)
        yield from keys
        if end:
            return


def split_keys(typed: bytes, layout: Mapping[str, str] = LETTERS) -> tuple[list[str], bytes]:
    """The keys in some input, letters in upper case, and the start of one still arriving."""
    unfinished = _UNFINISHED.search(typed)
    cut = unfinished.start() if unfinished else len(typed)
    keys = []
    for key in _KEY.findall(typed[:cut]):
        if key.startswith(b"\x1b"):
            if key[-1] in _ARROW_ENDINGS and not key.startswith(b"\x1b[["):
                keys.append(_ARROW_ENDINGS[key[-1]])
        elif key in b"\r\n ":
            keys.append(ENTER)
        elif game_key := _game_key(key.decode(errors="replace"), layout):
            keys.append(game_key)
    return keys, typed[cut:]


def _game_key(typed: str, layout: Mapping[str, str]) -> str | None:
    plain = unicodedata.normalize("NFKC", typed).lower()  # An input method may type full-width.
    if typed.isdecimal():  # The French key beside 1 types "²", which is not a 2.
        return str(int(typed))
    if len(plain) == 1 and plain.isascii() and plain.isalpha():
        return plain.upper()
    return layout.get(plain)
