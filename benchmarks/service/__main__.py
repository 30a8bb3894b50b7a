"""The service under load, on a stack of its own: `python -m benchmarks.service`. Needs Linux."""

import signal
import sys

import click

from benchmarks.service import crowding, report, routes, rush
from benchmarks.service.stack import running_stack
from tests.support.services import missing_programs

PARTS = ("routes", "crowding", "rush")
LONGEST_RUN_SECONDS = 30 * 60


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--entries", type=click.IntRange(10_000), default=1_000_000, show_default=True)
def main(parts: tuple[str, ...], entries: int) -> None:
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
                routes.measure(stack, entries)
            elif part == "crowding":
                crowding.measure(stack)
            else:
                rush.measure(stack, clients=64, sqlite=False)
                rush.measure(stack, clients=16, sqlite=True)
    if report.missed:
        sys.exit(f"Missed: {'; '.join(report.missed)}.")


main()
