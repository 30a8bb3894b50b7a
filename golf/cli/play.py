"""`golf play`: the terminal client."""

from typing import Any

import click

from golf.cli.options import SHUFFLES
from golf.engine import RULE_SETS


@click.command()
@click.option(
    "--server",
    default="http://127.0.0.1:8000",
    show_default=True,
    metavar="URL",
    help="The Daily Golf server to play on.",
)
@click.option(
    "--mode",
    metavar="MODE",
    help="daily (the default), medal, easy, hard, practice, round_standard, "
    "round_queen_on_king, round_around_the_corner or match.",
)
@click.option("--new", is_flag=True, help="Start afresh rather than resume.")
@click.option(
    "--shuffle", type=click.Choice(SHUFFLES), help="For your own deals.  [default: winnable]"
)
@click.option("--rules", type=click.Choice(list(RULE_SETS)), help="For practice or a new match.")
@click.option("--deal", "deal_file", metavar="FILE", help="Practise the board in this file.")
@click.option("--date", type=click.DateTime(["%Y-%m-%d"]), help="Practise a past day's hole.")
@click.option(
    "--table",
    type=click.Choice(["today", "week", "month", "all"]),
    help="Print the mode's table for this period, and exit.",
)
@click.option("--join", "invitation", metavar="CODE", help="Join a match by its code or link.")
@click.option("--quick", is_flag=True, help="Play a rated match against a player near your rating.")
@click.option("--holes", type=int, help="For a new match: 1, 3 or 9.  [default: 1]")
@click.option("--seconds", type=int, help="A new match's shot clock.  [default: 20]")
@click.option(
    "--bot", "bots", multiple=True, metavar="BOT", help="For a new match: novice, regular or pro."
)
@click.option("--register", is_flag=True, help="Choose a name and password, keeping your record.")
@click.option("--sign-in", is_flag=True, help="Use an account that you already have.")
@click.option("--pair", is_flag=True, help="Sign in by approving a code in your browser.")
@click.option("--sign-out", is_flag=True, help="End this device's sign-in, and exit.")
def play(**options: Any) -> None:
    """Play in the terminal.

    You start as a guest, and every move is saved on the server. 1-7 play a column, D turns the
    stock, U undoes, H hints, N goes on and Q quits; the arrows and Enter work too.
    """
    # Imported here, so that the other commands start without it.
    from golf.cli.client.starting import Options, start

    start(Options(**options))
