"""What runs in a solver process. Apart from `solving`, so that it loads no Django."""

import os
import signal
from contextlib import suppress
from functools import lru_cache
from multiprocessing import parent_process
from threading import Thread

from golf.engine import RULE_SETS, Analysis, Analyst, Deal, InvalidDeal
from golf.engine.errors import MoveError
from golf.engine.mistakes import Mistake, mistakes_in

Result = tuple[Analysis, list[Mistake]]


def prepare(gives_way: bool = True) -> None:
    if gives_way and hasattr(os, "nice"):
        os.nice(10)  # Below play, but not so low that a busy machine starves it.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would start a thread a core, and use none.
    # Ctrl-C reaches the whole process group; the web process ends this one in its own time.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def analyse_lines(code: str, rules: str, lines: list[str], keep: bool) -> list[Result | None]:
    """None for a game that cannot be replayed. With `keep`, later calls share this one's work."""
    try:
        analyst = _kept_analyst(code, rules) if keep else _analyst(code, rules)
    except (InvalidDeal, KeyError):
        return [None] * len(lines)
    legal = []
    for line in set(lines):
        with suppress(MoveError):
            analyst.start.play(line)
            legal.append(line)
    results = {
        line: (analysis, mistakes_in(analyst, line, analysis))
        for line, analysis in zip(legal, analyst.analyse_all(legal), strict=True)
    }
    return [results.get(line) for line in lines]


def _analyst(code: str, rules: str) -> Analyst:
    return Analyst(Deal.from_code(code), RULE_SETS[rules])


# The daily holes of today and the two days before. Each takes up to 10 MB.
_kept_analyst = lru_cache(maxsize=3)(_analyst)


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)
