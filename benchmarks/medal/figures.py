"""What the simulated Medals show. Ranges are 95% intervals."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import sqrt
from statistics import fmean, quantiles

from benchmarks.medal.games import MISJUDGEMENTS, SCOUTED, Layout
from benchmarks.ranges import mean_with_range, rate_with_range
from benchmarks.solver import verdict
from golf.cli.intervals import mean_interval
from golf.engine.detector import is_suspicious, weigh
from leaderboards import kinds

#: The detector's weights were chosen on the first layouts, so it is judged on the rest.
TUNED_ON = 160
RESAMPLES = 1_000
SEASONS = 10_000
HONEST_YEARS = 20_000
CHEATS = 5_000


def judge(layouts: list[Layout]) -> list[bool]:
    print(f"{len(layouts):,} layouts")
    rng = random.Random(1)
    met = [_cost(layouts), *_scouting(layouts), *_luck(layouts, rng)]
    met += _detector(layouts[TUNED_ON:], rng)
    _leads(layouts, rng)
    return met


def _cost(layouts: list[Layout]) -> bool:
    """An order costs its share of the screening, and one solve to prove it."""
    shuffles = fmean(layout["shuffles_per_order"] for layout in layouts)
    screening = fmean(layout["screening_per_order"] for layout in layouts)
    solves = 1 + screening / fmean(layout["solve"] for layout in layouts)
    measured = f"{solves:.1f} solves, {shuffles:.1f} shuffles"
    return verdict("an order", measured, "at most 15", max(solves, shuffles) <= 15)


def _scouting(layouts: list[Layout]) -> Iterator[bool]:
    def gains(scout: str) -> list[int]:
        games = [layout["orders"][0] for layout in layouts]
        return [game["exact"]["strokes"] - game[f"scout/{scout}"]["strokes"] for game in games]

    print("Strokes that a scout gains over the same player unaided")
    print(f"  with one shared order   {mean_with_range(gains('shared'))}")
    for seen in SCOUTED:
        interval = mean_interval(gained := gains(str(seen)))
        is_noise = interval is not None and interval[0] <= 0
        yield verdict(f"{seen} other stocks", mean_with_range(gained), "none", is_noise)


def _luck(layouts: list[Layout], rng: random.Random) -> Iterator[bool]:
    print("Luck: the root mean square of the gap between two equal players")
    for error in MISJUDGEMENTS:
        squares = []
        for layout in layouts:
            one, other = (_strokes(layout, order, error) for order in (0, 1))
            shared = fmean((a - b) ** 2 for a, b in (one, other))
            squares.append((shared, fmean((a - b) ** 2 for a in one for b in other)))
        samples = (_added(rng.choices(squares, k=len(squares))) for _ in range(RESAMPLES))
        low, *_, high = quantiles(samples, n=40)
        shared, own = (sqrt(fmean(each)) for each in zip(*squares, strict=True))
        measured = f"{shared:.2f} to {own:.2f}: {_added(squares):+.1%} ({low:+.1%} to {high:+.1%})"
        yield verdict(f"misjudging by {error}", measured, "at most 10%", _added(squares) <= 0.1)


def _added(squares: Sequence[tuple[float, float]]) -> float:
    return sqrt(sum(own for _, own in squares) / sum(shared for shared, _ in squares)) - 1


def _leads(layouts: list[Layout], rng: random.Random) -> None:
    print("How often the stronger of two leads, with one shared order and with their own")

    def total(days: list[Layout], order: int, error: float, best: int) -> int:
        points = [kinds.points_for(rng.choice(_strokes(day, order, error))) for day in days]
        return sum(sorted(points)[-best:])

    for strong, weak in combinations(MISJUDGEMENTS, 2):
        for season, length in (("week", 7), ("month", 30)):
            best = kinds.BEST_DAYS[season]
            seasons = [rng.choices(layouts, k=length) for _ in range(SEASONS)]
            shared, own = (
                fmean(
                    total(days, 0, strong, best) > total(days, order, weak, best)
                    for days in seasons
                )
                for order in (0, 1)
            )
            print(f"  {strong} against {weak}, a {season}: {shared:.0%} and {own:.0%}")


def _detector(layouts: list[Layout], rng: random.Random) -> Iterator[bool]:
    def given_away(player: str) -> list[float]:
        scores = (
            each for layout in layouts for order in layout["orders"] for each in order.items()
        )
        return [round(sum(score["costs"]), 2) for name, score in scores if name.startswith(player)]

    def flagged(times: int, record: Callable[[], list[float]]) -> list[bool]:
        return [weigh(record()).flags for _ in range(times)]

    hints, honest = given_away("hints"), {error: given_away(f"{error}/") for error in MISJUDGEMENTS}
    print("The detector")
    for name, holes in [("hints", hints), *honest.items()]:
        suspicious = rate_with_range(list(map(is_suspicious, holes)))
        print(f"  {name!s:8}{suspicious} of {len(holes):,} holes are suspicious")

    def two_days_in_three() -> list[float]:
        # Careless play on the third day is the best cover.
        return [rng.choice(hints if day % 3 else honest[max(honest)]) for day in range(40)]

    always = flagged(CHEATS, lambda: rng.choices(hints, k=12))
    yield verdict("every hint, in 12", rate_with_range(always), "90%", fmean(always) >= 0.9)
    often = flagged(CHEATS, two_days_in_three)
    yield verdict("2 days in 3, in 40", rate_with_range(often), "80%", fmean(often) >= 0.8)
    years = flagged(HONEST_YEARS, lambda: rng.choices(honest[min(honest)], k=365))
    measured = rate_with_range(years, ".3%")
    yield verdict("honest, in a year", measured, "under 0.1%", fmean(years) < 0.001)


def _strokes(layout: Layout, order: int, error: float) -> list[int]:
    return [layout["orders"][order][f"{error}/{twin}"]["strokes"] for twin in "ab"]
