"""The Medal's own orders and the detector, on simulated players: `python -m benchmarks.medal`."""

import sys
from pathlib import Path

import click

from benchmarks.coach.records import play_all
from benchmarks.medal.figures import TUNED_ON, judge
from benchmarks.medal.games import play_layout


@click.command()
@click.option("--layouts", type=click.IntRange(TUNED_ON + 1), default=1000, show_default=True)
@click.option("--seed", default=2031, show_default=True)
@click.option(
    "--records",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Keep each layout's results in this file, and play only those that it lacks.",
)
def main(layouts: int, seed: int, records: Path | None) -> None:
    played = play_all(play_layout, [(seed, number) for number in range(layouts)], records)
    sys.exit(0 if all(judge(played)) else 1)


if __name__ == "__main__":
    main()
