"""Killing a web worker that has hung, so that Granian starts another in its place."""

import logging
import multiprocessing
import os
import time
from asyncio import AbstractEventLoop
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Thread

logger = logging.getLogger(__name__)

SILENT_SECONDS = 15
STARTING_SECONDS = 120
STUCK_SECONDS = 60
"""Longer than any deadline on a query or on the solver."""


def watch_workers() -> Connection:
    """Watch this process's children. Each must report through the pipe that is returned."""
    reports, pipe = multiprocessing.Pipe(duplex=False)

    def watch() -> None:
        # Counted in rounds, not by the clock, so that a pause of the whole machine kills nobody.
        rounds_left: dict[int | None, int] = {}
        while True:
            time.sleep(1)
            workers = multiprocessing.active_children()
            rounds_left = {w.pid: rounds_left.get(w.pid, STARTING_SECONDS) - 1 for w in workers}
            while reports.poll():
                rounds_left[reports.recv()] = SILENT_SECONDS
            for worker in workers:
                if rounds_left[worker.pid] == 0:
                    logger.warning("Web worker %d has hung. Replacing it.", worker.pid)
                    worker.kill()

    Thread(target=watch, name="watchdog", daemon=True).start()
    return pipe


def report_from(
    loop: AbstractEventLoop, pipe: Connection, seconds_stuck: Callable[[], float]
) -> None:
    """Report from a worker's event loop, so that the reports stop if it or all its threads do."""

    def report() -> None:
        loop.call_later(1, report)
        if seconds_stuck() < STUCK_SECONDS:
            with suppress(BlockingIOError, BrokenPipeError):  # The watchdog may itself have gone.
                pipe.send(os.getpid())

    os.set_blocking(pipe.fileno(), False)
    loop.call_soon(report)
