"""Long jobs get every core and a progress bar; short ones pay for neither."""

import os
import signal
import time
from collections.abc import Callable, Sequence
from multiprocessing import Pool
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

SHORT_JOB_SECONDS = 0.5
REDRAW_SECONDS = 0.1


def run_batch(work: Callable[[Item], Result], items: Sequence[Item], label: str) -> list[Result]:
    """`work` on each item, with the results in the items' order."""
    results: list[Result] = []
    deadline = time.monotonic() + SHORT_JOB_SECONDS
    while len(results) < len(items) and time.monotonic() < deadline:
        results.append(work(items[len(results)]))
    if len(results) == len(items):
        return results

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    progress = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        auto_refresh=False,
        disable=not console.is_terminal,
    )
    task = progress.add_task(label, total=len(items), completed=len(results))
    # The workers leave Ctrl-C to this process, which ends them.
    with Pool(_cores(), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool, progress:
        drawn_at = 0.0
        chunk_size = max(1, len(results) // 5)
        for result in pool.imap(work, items[len(results) :], chunk_size):
            results.append(result)
            if time.monotonic() > drawn_at + REDRAW_SECONDS:
                progress.update(task, completed=len(results), refresh=True)
                drawn_at = time.monotonic()
    return results


def _cores() -> int | None:
    """The cores that this process may use, which in a container can be far fewer than exist."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else None
