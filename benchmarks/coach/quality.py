"""How good the hints and the analysis are. Ranges are 95% intervals."""

from collections.abc import Iterator
from statistics import fmean

from benchmarks.coach.games import Hole
from benchmarks.coach.records import Results
from benchmarks.ranges import mean_with_range, rate_with_range
from benchmarks.solver import verdict
from golf.cli.simulate import PLAYERS

#: The mean points from following the hints of version 1.0, which played for strokes, on the
#: first 20 deals of seed 2028.
POINTS_OF_FIRST_HINTS = {"easy": 1090, "hard": 669}


def judge(results: Results) -> list[bool]:
    return [*_analysis(results.plain), *_hints(results)]


def _analysis(holes: list[Hole]) -> Iterator[bool]:
    print(f"Analysis, {len(holes):,} plain deals")
    for name in ("first", "longest"):
        gap = fmean(_strokes_above(holes, name, "hint"))
        given_away = fmean(hole[name]["given_away"] for hole in holes)
        errors = [
            100 * (hole[name]["given_away"] - behind) / gap
            for hole, behind in zip(holes, _strokes_above(holes, name, "hint"), strict=True)
        ]
        measured = f"{given_away:.2f} for {gap:.2f}: {mean_with_range(errors, '+.1f')} %"
        yield verdict(f"{name}, given away", measured, "within 15%", abs(fmean(errors)) <= 15)
    for name in PLAYERS:
        luck = [hole[name]["luck"] for hole in holes]
        yield verdict(f"{name}, luck", mean_with_range(luck), "within 0.5", abs(fmean(luck)) <= 0.5)


def _hints(results: Results) -> Iterator[bool]:
    print(f"Hints, {len(results.plain):,} plain deals")
    plain = [hole["hint"]["strokes"] for hole in results.plain]
    cleared = rate_with_range([strokes <= 0 for strokes in plain])
    print(f"  {mean_with_range(plain)} strokes, {cleared} clears")
    above = _strokes_above(results.plain, "hint", "solver")
    yield verdict("above the solver", mean_with_range(above), "at most 2.6", fmean(above) <= 2.6)

    print(f"Hints, {len(results.winnable):,} winnable deals")
    strokes = [hole["hint"]["strokes"] for hole in results.winnable]
    clears = [each <= 0 for each in strokes]
    yield verdict("strokes", mean_with_range(strokes), "at most 1.4", fmean(strokes) <= 1.4)
    yield verdict("clears", rate_with_range(clears), "at least 37%", fmean(clears) >= 0.37)

    print(f"Hints for points, {len(results.points):,} winnable deals")
    for mode, before in POINTS_OF_FIRST_HINTS.items():
        points = [deal[mode] for deal in results.points]
        ratio = fmean(points) / before
        measured = f"{mean_with_range(points, '.0f')}: {ratio:.1f} times {before}"
        yield verdict(mode, measured, "at least 1.2", ratio >= 1.2)


def _strokes_above(holes: list[Hole], name: str, other: str) -> list[int]:
    return [hole[name]["strokes"] - hole[other]["strokes"] for hole in holes]
