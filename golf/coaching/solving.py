"""Running the solver for a request or a task.

Solving holds the GIL, so it is done in other processes, at low priority, with a short queue.
Never call this inside a transaction: on SQLite it would keep every writer waiting.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from multiprocessing import get_context
from multiprocessing.util import Finalize
from threading import Lock, Semaphore
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.utils.translation import gettext as _

from api.database import give_back_connection
from api.errors import SOLVER_BUSY, Unavailable
from golf.coaching.solver_process import prepare

P = ParamSpec("P")
T = TypeVar("T")
#: Calls a function with its arguments in some other process, as `offload` does.
Solver = Callable[..., Any]

# With the pool empty, every new game waits here. A quarter of the threads are left for other play.
queue = Semaphore(settings.GOLF_THREADS * 3 // 4)
_starting = Lock()


def offload(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    if not queue.acquire(blocking=False):
        raise Unavailable(SOLVER_BUSY)
    try:
        give_back_connection()
        with _starting:
            processes = _processes()
        job = processes.submit(function, *args, **kwargs)
        return job.result(settings.SOLVER_PATIENCE_SECONDS)
    except TimeoutError:
        job.cancel()
        raise Unavailable(SOLVER_BUSY) from None
    except BrokenExecutor:
        _processes.cache_clear()
        raise Unavailable(_("The solver is restarting. Try again shortly.")) from None
    finally:
        queue.release()


def in_background(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For the backlog, which has a process of its own so that no bot waits behind it."""
    try:
        return _background_process().submit(function, *args, **kwargs).result()
    except BrokenExecutor:
        _background_process.cache_clear()
        raise


@contextmanager
def own_process() -> Iterator[Solver]:
    """For dealing, which waits behind nothing, at full priority. It starts only if it is used."""
    with ProcessPoolExecutor(1, get_context("spawn"), partial(prepare, gives_way=False)) as process:
        yield lambda function, *args: process.submit(function, *args).result()


def end_background_process() -> None:
    """Give its memory back. The next job starts another."""
    if _background_process.cache_info().currsize:
        _background_process().shutdown()
        _background_process.cache_clear()


@cache
def _processes() -> ProcessPoolExecutor:
    return _start(settings.GOLF_SOLVERS)


@cache
def _background_process() -> ProcessPoolExecutor:
    return _start(1)


def _start(count: int) -> ProcessPoolExecutor:
    processes = ProcessPoolExecutor(count, get_context("spawn"), prepare)
    # A web worker joins its children as it exits, before the executor would tell them to end.
    Finalize(None, processes.shutdown, exitpriority=100)
    return processes
