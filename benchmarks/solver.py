"""The solver against its targets: `python -m benchmarks.solver`.

Every speed is a ratio of CPU times taken side by side, so a slow machine changes no verdict.
"""

import random
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from statistics import fmean
from typing import TypeVar

from benchmarks.exhaustive import exhaustive_best
from golf.engine import RULE_SETS, Deal, RuleSet, replay, solve

Result = TypeVar("Result")

SEED = 1
SOLVER_DEALS = 10

MIN_SPEED_UP = 20
MAX_MEGABYTES = 30


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    """The result, and the milliseconds of CPU that it took."""
    started = time.process_time()
    result = work()
    return result, 1000 * (time.process_time() - started)


def verdict(label: str, measured: str, target: str, met: bool) -> bool:
    print(f"  {label:20}{measured:44}{target:14}{'ok' if met else 'MISSED'}", flush=True)
    return met


def measure_solver(rules: RuleSet) -> list[bool]:
    rng = random.Random(SEED)
    fast, plain, peaks = [], [], []
    for deal in (Deal.shuffled(rng) for _ in range(SOLVER_DEALS)):
        solution, solver_ms = timed(partial(solve, deal, rules))
        best, plain_ms = timed(partial(exhaustive_best, replay(deal, rules)))
        if solution.best_score != best:
            sys.exit(f"The two searches disagree on {deal.code} under the {rules.name} rules.")
        fast.append(solver_ms)
        plain.append(plain_ms)
        tracemalloc.start()
        solve(deal, rules)
        peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
        tracemalloc.stop()

    speed_up, peak = fmean(plain) / fmean(fast), max(peaks)
    speed = f"{speed_up:.0f} times ({fmean(fast):.1f} ms against {fmean(plain):.0f} ms)"
    print(f"Solver, {rules.name} rules, {SOLVER_DEALS} deals")
    return [
        verdict("speed-up", speed, f"at least {MIN_SPEED_UP}", speed_up >= MIN_SPEED_UP),
        verdict("peak memory", f"{peak:.1f} MB", f"under {MAX_MEGABYTES}", peak < MAX_MEGABYTES),
    ]


def main() -> int:
    met = [each for rules in RULE_SETS.values() for each in measure_solver(rules)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
