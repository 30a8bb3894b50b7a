"""What a hint and an analysis cost, in solves of a whole standard deal timed beside them."""

import random
import resource
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from statistics import fmean, median, quantiles
from typing import NamedTuple

from benchmarks.coach.games import plain_deal
from benchmarks.solver import timed, verdict
from golf.coaching.solver_process import analyse_lines, prepare
from golf.engine import STANDARD, TURN, Deal, View, analyse, hint, replay, solve
from golf.engine.players import SCRIPTED_PLAYERS, line_of

SOLVES_PER_GAME = 10
RESAMPLES = 1000
DAILY_BATCH = 200
DAILY_PLAYERS = 100_000


class Timings(NamedTuple):
    """Milliseconds of CPU, for one deal."""

    solves: list[float]
    hints: list[float]
    analysis: float


def measure(seed: int, games: int) -> list[bool]:
    rng = random.Random(seed)
    timings = [_time_game(seed, number, rng) for number in range(games)]
    with ProcessPoolExecutor(1, get_context("spawn"), prepare) as process:
        tables_ms, each_ms, megabytes = process.submit(_daily_hole, seed).result()

    def solve_ms(sample: list[Timings]) -> float:
        return fmean(ms for game in sample for ms in game.solves)

    def hints(sample: list[Timings]) -> list[float]:
        return [ms for game in sample for ms in game.hints]

    def cost(label: str, ms_of: Callable[[list[Timings]], float], most: int) -> bool:
        """The 95% interval comes from resampling whole games."""
        samples = (rng.choices(timings, k=games) for _ in range(RESAMPLES))
        low, *_, high = quantiles((ms_of(each) / solve_ms(each) for each in samples), n=40)
        ms = ms_of(timings)
        measured = f"{ms / unit:.1f} ({low:.1f} to {high:.1f}) solves, {ms:,.0f} ms"
        return verdict(label, measured, f"at most {most}", ms <= most * unit)

    unit, choices = solve_ms(timings), len(hints(timings))
    print(f"Speed, {choices:,} choices in {games} standard games; a solve is {unit:.1f} ms")
    met = [
        cost("hint, median", lambda sample: median(hints(sample)), 4),
        cost("hint, 95th", lambda sample: quantiles(hints(sample), n=20)[-1], 10),
        cost("analysing a game", lambda sample: fmean(game.analysis for game in sample), 100),
        verdict("its process's peak", f"{megabytes:.0f} MB", "under 250", megabytes < 250),
    ]
    print(
        f"  A daily hole: {tables_ms / unit:.0f} solves for its tables,"
        f" then {each_ms / unit:.2f} a game"
        f" ({(tables_ms + DAILY_PLAYERS * each_ms) / 1000:,.0f} s for {DAILY_PLAYERS:,})"
    )
    return met


def _time_game(seed: int, number: int, rng: random.Random) -> Timings:
    """Forced moves cost nothing and would flatter the hints, so only choices are counted."""
    solves = [
        timed(partial(solve, Deal.shuffled(rng), STANDARD))[1] for _ in range(SOLVES_PER_GAME)
    ]
    deal, hints = plain_deal(seed, number), []
    position = replay(deal, STANDARD)
    while not position.is_over:
        advice, hint_ms = timed(partial(hint, position.view))
        if len(position.legal_moves) > 1:
            hints.append(hint_ms)
        assert advice.move is not None
        position = position.play(advice.move)
    players = list(SCRIPTED_PLAYERS.values())
    line = line_of(deal, STANDARD, players[number % len(players)])
    return Timings(solves, hints, timed(partial(analyse, deal, STANDARD, line))[1])


def _daily_hole(seed: int) -> tuple[float, float, float]:
    """One player turns the whole stock first, which needs the largest tables that there are.

    The next batch makes those tables cover every position, and the one after needs none.
    """
    deal, rng = plain_deal(seed, 0), random.Random(seed)

    def casual(view: View) -> str:
        return rng.choice(view.legal_moves + 9 * view.legal_moves.removesuffix(TURN))

    def analyse_batch(lines: list[str]) -> float:
        return timed(partial(analyse_lines, deal.code, STANDARD.name, lines, True))[1]

    tables_ms = analyse_batch([line_of(deal, STANDARD, lambda view: view.legal_moves[-1])])
    tables_ms += analyse_batch([line_of(deal, STANDARD, casual) for _ in range(DAILY_BATCH)])
    batch_ms = analyse_batch([line_of(deal, STANDARD, casual) for _ in range(DAILY_BATCH)])
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return tables_ms - batch_ms, batch_ms / DAILY_BATCH, megabytes
