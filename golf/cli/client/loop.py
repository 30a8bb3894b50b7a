"""Draw, wait for a key, and again."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from rich.console import Console, RenderableType
from rich.live import Live

from golf.cli.client.controls import Controls
from golf.cli.client.keys import ENTER, IDLE, keyboard

Sitting = TypeVar("Sitting", bound=Controls)

#: A hint and a new deal may have to wait for the server's solver.
SLOW_KEYS = ("H", "N")


def plain_console() -> Console:
    # A name in a script that this terminal cannot encode must not end the game.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    return Console(highlight=False, markup=False, emoji=False)


def run(
    session: Sitting,
    draw: Callable[..., RenderableType],
    farewell: Callable[[Sitting], RenderableType],
) -> None:
    console = plain_console()
    ascii_only = console.options.ascii_only
    full_screen = console.is_terminal and not console.is_dumb_terminal
    live = Live(console=console, screen=full_screen, auto_refresh=False)

    def redraw() -> None:
        live.update(draw(session, ascii_only=ascii_only), refresh=True)

    with suppress(KeyboardInterrupt), keyboard() as keys, live:
        size = console.size
        redraw()
        for key in keys:
            if key == "Q":
                break
            if key == IDLE:
                if session.tick() or console.size != size:
                    size = console.size
                    redraw()
            # In a pipe, spaces and newlines only lay the moves out.
            elif key != ENTER or sys.stdin.isatty():
                if key in SLOW_KEYS:
                    session.message = "One moment..."
                    redraw()
                # The key acts on what the player saw, so the news comes after it.
                session.press(key)
                session.tick()
                redraw()
    if full_screen:
        console.print(farewell(session))
