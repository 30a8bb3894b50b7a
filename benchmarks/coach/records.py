"""Playing many deals on every core, in a way that can be stopped and taken up again."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.coach.games import Hole, plain_deal, play_for_points, play_hole
from golf.cli.batch import run_batch
from golf.engine import STANDARD, solve

SAVE_EVERY = 50

Arguments = tuple[int, ...]


class Results(NamedTuple):
    plain: list[Hole]
    winnable: list[Hole]
    points: list[dict[str, int]]


def play_deals(seed: int, plain: int, winnable: int, points: int, path: Path | None) -> Results:
    """The winnable deals are those among the plain ones, and then among later numbers."""
    holes: list[Hole] = play_all(play_hole, [(seed, number, True) for number in range(plain)], path)
    won = [hole for hole in holes if hole["solver"]["strokes"] <= 0][:winnable]
    later = (n for n in count(max(plain, 1000)) if solve(plain_deal(seed, n), STANDARD).winnable)
    won += play_all(play_hole, [(seed, n, False) for n in islice(later, winnable - len(won))], path)
    return Results(holes, won, play_all(play_for_points, [(seed, n) for n in range(points)], path))


def play_all(game: Callable[..., Any], deals: Sequence[Arguments], path: Path | None) -> list[Any]:
    lines = path.read_text().splitlines() if path and path.exists() else []
    known = {
        tuple(arguments): result
        for name, arguments, result in map(json.loads, lines)
        if name == game.__name__
    }
    missing = [arguments for arguments in deals if arguments not in known]
    for start in range(0, len(missing), SAVE_EVERY):
        some = missing[start : start + SAVE_EVERY]
        label = f"{len(missing) - start} deals to go"
        known |= zip(some, run_batch(partial(_call, game), some, label), strict=True)
        if path:
            with path.open("a") as file:
                file.writelines(json.dumps([game.__name__, at, known[at]]) + "\n" for at in some)
    return [known[arguments] for arguments in deals]


def _call(game: Callable[..., Any], arguments: Arguments) -> Any:
    return game(*arguments)
