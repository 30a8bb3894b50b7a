"""Draw, wait for a key, and again."""

import sys
from contextlib import suppress

from rich.console import Console
from rich.live import Live

from golf.cli.client.keys import ENTER, IDLE, keyboard
from golf.cli.client.screen import draw, farewell
from golf.cli.client.session import Session

#: A hint and a new deal may have to wait for the server's solver.
SLOW_KEYS = ("H", "N")


def run(session: Session) -> None:
    # A name in a script that this terminal cannot encode must not end the game.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    console = Console(highlight=False, markup=False, emoji=False)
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
                if console.size != size:
                    size = console.size
                    redraw()
            # In a pipe, spaces and newlines only lay the moves out.
            elif key != ENTER or sys.stdin.isatty():
                if key in SLOW_KEYS:
                    session.message = "One moment..."
                    redraw()
                session.press(key)
                redraw()
    if full_screen:
        console.print(farewell(session))
