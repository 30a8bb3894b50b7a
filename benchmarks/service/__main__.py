"""The service under load, on a stack of its own: `python -m benchmarks.service`. Needs Linux."""

import signal
import sys
from pathlib import Path

import click

from benchmarks.service import (
    admin_home,
    backlog,
    clubs,
    competitions,
    crowding,
    matches,
    midnight,
    overload,
    ratings,
    report,
    routes,
    rush,
    seasons,
    training,
    upgrade,
    veteran,
)
from benchmarks.service.stack import running_stack
from tests.support.services import missing_programs

PARTS = (
    "routes",
    "overload",
    "crowding",
    "rush",
    "midnight",
    "seasons",
    "ratings",
    "veteran",
    "clubs",
    "competitions",
    "range",
    "admin",
    "matches",
    "field",
    "streams",
    "upgrade",
    "backlog",
)
LONGEST_RUN_SECONDS = 60 * 60


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--entries", type=click.IntRange(10_000), default=1_000_000, show_default=True)
@click.option("--games", type=click.IntRange(1), default=19_000, show_default=True)
@click.option("--rounds", type=click.IntRange(1, 5), default=3, help="Of routes and crowding.")
@click.option("--seconds", type=click.IntRange(1, 300), default=20, help="Of overload and rush.")
@click.option("--members", type=click.IntRange(2, 500), default=500, help="Of a club or field.")
@click.option("--pairs", type=click.IntRange(1, 500), default=250, help="Two-player matches.")
@click.option("--turns", type=click.IntRange(1, 15), default=4, help="Cards, in each match.")
@click.option("--players", type=click.IntRange(32), default=1000, help="At midnight.")
@click.option("--analyses", type=click.IntRange(4), default=40, help="Of the backlog.")
@click.option(
    "--against",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Another checkout, with its .venv, whose routes and matches are measured in the same run.",
)
def main(
    parts: tuple[str, ...],
    rounds: int,
    seconds: int,
    entries: int,
    games: int,
    members: int,
    pairs: int,
    turns: int,
    players: int,
    analyses: int,
    against: Path | None,
) -> None:
    """Measure PARTS, or all of them. Exits 1 if a target is missed."""
    if reason := missing_programs():
        sys.exit(f"The benchmark cannot run: {reason}.")
    for ending in (signal.SIGALRM, signal.SIGTERM):  # Unwind, so that everything is stopped.
        signal.signal(ending, signal.default_int_handler)
    signal.alarm(LONGEST_RUN_SECONDS)

    for part in parts or PARTS:
        # Afresh, so that no part shares its PostgreSQL with another's million rows.
        with running_stack() as stack:
            if part == "routes":
                routes.measure(stack, entries, 4 * rounds, against)
            elif part == "backlog":
                backlog.measure(stack, analyses)
            elif part == "midnight":
                midnight.measure(stack, players)
            elif part == "overload":
                overload.measure(stack, seconds)
            elif part == "crowding":
                crowding.measure(stack, rounds)
            elif part == "seasons":
                seasons.measure(stack, entries)
            elif part == "ratings":
                ratings.measure(stack, entries)
            elif part == "admin":
                admin_home.measure(stack, entries)
            elif part == "range":
                training.measure(stack)
            elif part == "clubs":
                clubs.measure(stack, members)
            elif part == "competitions":
                competitions.measure(stack, members, entries)
            elif part == "matches":
                matches.measure_pairs(stack, pairs, turns, against)
            elif part == "field":
                matches.measure_field(stack, members, turns)
            elif part == "streams":
                matches.measure_quiet_streams(stack, pairs)
            elif part == "upgrade":
                upgrade.measure(stack, entries)
            elif part == "veteran":
                veteran.measure(stack, games)
            else:
                rush.measure(stack, clients=64, sqlite=False, seconds=seconds)
                rush.measure(stack, clients=16, sqlite=True, seconds=seconds)
    if report.missed:
        sys.exit(f"Missed: {'; '.join(report.missed)}.")


main()
