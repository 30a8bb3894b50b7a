"""`golf play`: the terminal client."""

from datetime import datetime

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
    "round_queen_on_king or round_around_the_corner.",
)
@click.option("--new", is_flag=True, help="Start afresh rather than resume.")
@click.option(
    "--shuffle", type=click.Choice(SHUFFLES), help="For your own deals.  [default: winnable]"
)
@click.option("--rules", type=click.Choice(list(RULE_SETS)), help="Practise under these rules.")
@click.option("--deal", "deal_file", metavar="FILE", help="Practise the board in this file.")
@click.option("--date", type=click.DateTime(["%Y-%m-%d"]), help="Practise a past day's hole.")
@click.option("--register", is_flag=True, help="Choose a name and password, keeping your record.")
@click.option("--sign-in", is_flag=True, help="Use an account that you already have.")
@click.option("--sign-out", is_flag=True, help="End this device's sign-in, and exit.")
def play(
    server: str,
    mode: str | None,
    new: bool,
    shuffle: str | None,
    rules: str | None,
    deal_file: str | None,
    date: datetime | None,
    register: bool,
    sign_in: bool,
    sign_out: bool,
) -> None:
    """Play in the terminal.

    You start as a guest, and every move is saved on the server. 1-7 play a column, D turns the
    stock, U undoes, H hints, N goes on and Q quits; the arrows and Enter work too.
    """
    from golf.cli.board_files import read_board_file
    from golf.cli.client import account
    from golf.cli.client.api import Api
    from golf.cli.client.course import Course
    from golf.cli.client.loop import run
    from golf.cli.client.session import Session
    from golf.engine import write_board

    if register + sign_in + sign_out > 1:
        raise click.UsageError("Give only one of --register, --sign-in and --sign-out.")
    if deal_file and date:
        raise click.UsageError("Give either --deal or --date.")
    practising = rules or deal_file or date
    mode = mode or ("practice" if practising else "daily")
    if practising and mode != "practice":
        raise click.UsageError("--rules, --deal and --date are for --mode practice.")
    if shuffle and (mode in ("daily", "medal") or deal_file or date):
        raise click.UsageError("--shuffle is for fresh deals of your own.")

    api = Api(server)
    if sign_out:
        account.sign_out(api)
        return
    deal = write_board(read_board_file(deal_file)) if deal_file else None
    course = Course(api, mode, shuffle=shuffle, rules=rules, deal=deal)
    if date:
        course.use_past_hole(date.date())
    if sign_in:
        player = account.sign_in(api)
    elif register:
        player = account.register(api)
    else:
        player = account.identify(api, full=mode == "medal")
    run(Session(course, player, resume=not (new or shuffle or practising)))
