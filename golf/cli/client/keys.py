"""Key presses, as they happen."""

import os
import re
import select
import sys
import termios
import tty
from collections.abc import Iterator
from contextlib import contextmanager

UP, DOWN, RIGHT, LEFT = ARROWS = ("up", "down", "right", "left")
ENTER = "enter"
IDLE = "idle"
IDLE_SECONDS = 0.2
END_OF_INPUT = b"\x04"

# An escape sequence is one key: the D that ends the left arrow's must not turn the stock.
_KEY = re.compile(rb"\x1b\[\[?[0-?]*[ -/]*[@-~]|\x1bO.|.", re.DOTALL)
_UNFINISHED_ESCAPE = re.compile(rb"\x1b(\[\[?[0-?]*[ -/]*|O)?\Z")
_ARROW_ENDINGS = dict(zip(b"ABCD", ARROWS, strict=True))


@contextmanager
def keyboard() -> Iterator[Iterator[str]]:
    """Keys from standard input, until it ends.

    The terminal stays unbuffered throughout. click.getchar switches modes for each key, which
    throws away whatever was typed while a request was under way.
    """
    descriptor = sys.stdin.fileno()
    if not os.isatty(descriptor):
        yield _read_keys(descriptor)
        return
    settings = termios.tcgetattr(descriptor)
    try:
        tty.setcbreak(descriptor)
        # Ctrl-Z would leave the shell on our screen, and quitting loses nothing anyway.
        unbuffered = termios.tcgetattr(descriptor)
        unbuffered[tty.CC][termios.VSUSP] = os.fpathconf(descriptor, "PC_VDISABLE")
        termios.tcsetattr(descriptor, termios.TCSANOW, unbuffered)
        yield _read_keys(descriptor)
    finally:
        termios.tcsetattr(descriptor, termios.TCSAFLUSH, settings)


def _read_keys(descriptor: int) -> Iterator[str]:
    pending = b""
    while True:
        if not select.select([descriptor], [], [], IDLE_SECONDS)[0]:
            pending = b""
            yield IDLE
            continue
        if not (chunk := os.read(descriptor, 1024)):
            return
        typed, end, _ = (pending + chunk).partition(END_OF_INPUT)
        keys, pending = split_keys(typed)
        yield from keys
        if end:
            return


def split_keys(typed: bytes) -> tuple[list[str], bytes]:
    """The keys in some input, letters in upper case, and the start of one still arriving."""
    unfinished = _UNFINISHED_ESCAPE.search(typed)
    cut = unfinished.start() if unfinished else len(typed)
    keys = []
    for key in _KEY.findall(typed[:cut]):
        if len(key) > 1:
            if key[-1] in _ARROW_ENDINGS and not key.startswith(b"\x1b[["):
                keys.append(_ARROW_ENDINGS[key[-1]])
        elif key in b"\r\n ":
            keys.append(ENTER)
        elif key.isalnum():
            keys.append(key.decode().upper())
    return keys, typed[cut:]
