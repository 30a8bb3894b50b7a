"""The hints and the analysis against their targets: `python -m benchmarks.coach`."""

import sys
from pathlib import Path

import click

from benchmarks.coach import quality, speed
from benchmarks.coach.records import play_deals

PARTS = ("speed", "quality")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--games", default=100, show_default=True, help="How many games to time.")
@click.option("--deals", default=1000, show_default=True, help="Plain deals, for quality.")
@click.option("--winnable", type=int, help="Winnable deals.  [default: as --deals]")
@click.option("--points", type=int, help="Deals each of Easy and Hard.  [default: as --deals]")
@click.option("--seed", default=2030, show_default=True, help="No tuning used the default.")
@click.option(
    "--records",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Keep each deal's results in this file, and play only those that it lacks.",
)
def main(
    parts: tuple[str, ...],
    games: int,
    deals: int,
    winnable: int | None,
    points: int | None,
    seed: int,
    records: Path | None,
) -> None:
    met = []
    if "speed" in (parts or PARTS):
        met += speed.measure(seed, games)
    if "quality" in (parts or PARTS):
        met += quality.judge(play_deals(seed, deals, winnable or deals, points or deals, records))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
