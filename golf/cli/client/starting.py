"""From the options of `golf play` to a game on the table."""

from dataclasses import dataclass
from datetime import datetime

import click

from golf.cli.board_files import read_board_file
from golf.cli.client import account, screen
from golf.cli.client.api import Api, Json
from golf.cli.client.course import Course
from golf.cli.client.loop import plain_console, run
from golf.cli.client.match import screen as match_screen
from golf.cli.client.match.entering import enter_match
from golf.cli.client.match.session import MatchSession
from golf.cli.client.results import draw_titled_board
from golf.cli.client.session import Session
from golf.engine import write_board

TABLE_ROWS = 20


@dataclass(frozen=True)
class Options:
    server: str
    mode: str | None
    new: bool
    shuffle: str | None
    rules: str | None
    deal_file: str | None
    date: datetime | None
    table: str | None
    invitation: str | None
    quick: bool
    holes: int | None
    seconds: int | None
    bots: tuple[str, ...]
    register: bool
    sign_in: bool
    pair: bool
    sign_out: bool

    @property
    def match_settings(self) -> Json:
        given = {"holes": self.holes, "seconds": self.seconds, "bots": self.bots or None}
        return {name: value for name, value in given.items() if value is not None}


def start(options: Options) -> None:
    if options.register + options.sign_in + options.pair + options.sign_out > 1:
        raise click.UsageError("Give only one of --register, --sign-in, --pair and --sign-out.")
    for_match = options.invitation is not None or options.quick or options.match_settings
    if options.sign_out:
        account.sign_out(Api(options.server))
    elif options.mode == "match" or for_match:
        _play_match(options)
    else:
        _play_alone(options)


def _play_alone(options: Options) -> None:
    if options.deal_file and options.date:
        raise click.UsageError("Give either --deal or --date.")
    practising = options.rules or options.deal_file or options.date
    mode = options.mode or ("practice" if practising else "daily")
    if practising and mode != "practice":
        raise click.UsageError("--rules, --deal and --date are for --mode practice.")

    api = Api(options.server)
    deal = write_board(read_board_file(options.deal_file)) if options.deal_file else None
    course = Course(
        api, api.catalogue(), mode, shuffle=options.shuffle, rules=options.rules, deal=deal
    )
    if options.shuffle and (course.shared or deal or options.date):
        raise click.UsageError("--shuffle is for fresh deals of your own.")
    if options.table:
        _print_table(course, options, options.table)
        return
    if options.date:
        course.use_past_hole(options.date.date())
    player = _signed_in(api, options) or account.identify(api)
    session = Session(course, player, resume=not (options.new or options.shuffle or practising))
    run(session, screen.draw, screen.farewell)


def _print_table(course: Course, options: Options, period: str) -> None:
    if not course.ranked:
        raise click.UsageError(f"The mode {course.mode} has no tables.")
    if not (_signed_in(course.api, options) or account.remembered(course.api)):
        course.api.token = None
    plain_console().print(draw_titled_board(course.board(period, limit=TABLE_ROWS), period))


def _play_match(options: Options) -> None:
    if options.mode not in (None, "match"):
        raise click.UsageError("--join, --quick, --holes, --seconds and --bot are for matches.")
    if options.shuffle or options.deal_file or options.date or options.table:
        raise click.UsageError("--shuffle, --deal, --date and --table are not for matches.")
    settings = options.match_settings | ({"rules": options.rules} if options.rules else {})
    if (options.invitation is not None) + options.quick + bool(settings) > 1:
        raise click.UsageError("Give only one of --join, --quick and a new match's settings.")

    api = Api(options.server)
    catalogue = api.catalogue()
    player = _signed_in(api, options) or account.identify(api, full=options.quick)
    match = enter_match(
        api,
        settings,
        invitation=options.invitation,
        quick=options.quick,
        resume=not (options.new or settings),
    )
    run(MatchSession(api, player, catalogue, match), match_screen.draw, match_screen.farewell)


def _signed_in(api: Api, options: Options) -> Json | None:
    """The player, if an option asked to change who is playing."""
    if options.sign_in:
        return account.sign_in(api)
    if options.pair:
        return account.pair(api)
    return account.register(api) if options.register else None
