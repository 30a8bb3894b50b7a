"""How good the hints, the analysis and the detector are. Ranges are 95% intervals."""

import random
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from benchmarks.coach.games import MISJUDGEMENT, Hole
from benchmarks.coach.records import Results
from benchmarks.solver import verdict
from golf.cli.intervals import mean_interval, rate_interval
from golf.cli.simulate import PLAYERS
from golf.engine.peeking import Sign, sign_of, weigh

#: The mean points from following the hints of version 1.0, which played for strokes, on the
#: first 20 deals of seed 2028.
POINTS_OF_FIRST_HINTS = {"easy": 1090, "hard": 669}
HONEST_YEARS = 10_000
PEEKERS = 2_000


def judge(results: Results) -> list[bool]:
    return [*_analysis(results.plain), *_hints(results), *_detector(results.winnable)]


def _analysis(holes: list[Hole]) -> Iterator[bool]:
    print(f"Analysis, {len(holes):,} plain deals")
    for name in ("first", "longest"):
        gap = fmean(_strokes_above(holes, name, "hint"))
        given_away = fmean(hole[name]["given_away"] for hole in holes)
        errors = [
            100 * (hole[name]["given_away"] - behind) / gap
            for hole, behind in zip(holes, _strokes_above(holes, name, "hint"), strict=True)
        ]
        measured = f"{given_away:.2f} for {gap:.2f}: {_mean(errors, '+.1f')} %"
        yield verdict(f"{name}, given away", measured, "within 15%", abs(fmean(errors)) <= 15)
    for name in PLAYERS:
        luck = [hole[name]["luck"] for hole in holes]
        yield verdict(f"{name}, luck", _mean(luck), "within 0.5", abs(fmean(luck)) <= 0.5)


def _hints(results: Results) -> Iterator[bool]:
    print(f"Hints, {len(results.plain):,} plain deals")
    plain = [hole["hint"]["strokes"] for hole in results.plain]
    print(f"  {_mean(plain)} strokes, {_rate([strokes <= 0 for strokes in plain])} clears")
    above = _strokes_above(results.plain, "hint", "solver")
    yield verdict("above the solver", _mean(above), "at most 2.6", fmean(above) <= 2.6)

    print(f"Hints, {len(results.winnable):,} winnable deals")
    strokes = [hole["hint"]["strokes"] for hole in results.winnable]
    clears = [each <= 0 for each in strokes]
    yield verdict("strokes", _mean(strokes), "at most 1.4", fmean(strokes) <= 1.4)
    yield verdict("clears", _rate(clears), "at least 37%", fmean(clears) >= 0.37)

    print(f"Hints for points, {len(results.points):,} winnable deals")
    for mode, before in POINTS_OF_FIRST_HINTS.items():
        points = [deal[mode] for deal in results.points]
        ratio = fmean(points) / before
        measured = f"{_mean(points, '.0f')}: {ratio:.1f} times {before}"
        yield verdict(mode, measured, "at least 1.2", ratio >= 1.2)


def _detector(holes: list[Hole]) -> Iterator[bool]:
    print(f"Detector, resampling {len(holes):,} winnable deals")
    rng = random.Random(1)
    signs = {name: [_sign(hole, name) for hole in holes] for name in holes[0]}
    for name, each in signs.items():
        print(f"  {name:20}{_rate([sign is Sign.SUSPICIOUS for sign in each])} suspicious")

    def flagged(times: int, record: Callable[[], list[Sign]]) -> list[bool]:
        return [weigh(record()).flags for _ in range(times)]

    def every_third_day() -> list[Sign]:
        # The hints hardly ever look suspicious, which makes them the best cover for the other days.
        return [rng.choice(signs["hint" if day % 3 else "solver"]) for day in range(1, 61)]

    always = flagged(PEEKERS, lambda: rng.choices(signs["solver"], k=8))
    yield verdict("always peeks", f"{_rate(always)} in 8 holes", "90%", fmean(always) >= 0.9)
    often = flagged(PEEKERS, every_third_day)
    yield verdict("every third day", f"{_rate(often)} in 60", "80%", fmean(often) >= 0.8)
    for name in (*PLAYERS, *MISJUDGEMENT):
        years = [weigh(rng.choices(signs[name], k=365)).flags for _ in range(HONEST_YEARS)]
        measured = f"{_rate(years, '.2%')} in a year"
        yield verdict(f"honest: {name}", measured, "under 0.1%", fmean(years) < 0.001)


def _sign(hole: Hole, name: str) -> Sign:
    return sign_of(hole[name]["strokes"], hole["solver"]["strokes"], hole[name]["given_away"])


def _strokes_above(holes: list[Hole], name: str, other: str) -> list[int]:
    return [hole[name]["strokes"] - hole[other]["strokes"] for hole in holes]


def _mean(values: Sequence[float], form: str = ".2f") -> str:
    interval = mean_interval(values)
    ends = f" ({interval[0]:{form}} to {interval[1]:{form}})" if interval else ""
    return f"{fmean(values):{form}}{ends}"


def _rate(outcomes: Sequence[bool], form: str = ".1%") -> str:
    low, high = rate_interval(sum(outcomes), len(outcomes))
    return f"{fmean(outcomes):{form}} ({low:{form}} to {high:{form}})"
