"""A limited number of threads, which callers take in turn, behind a limited queue and wait."""

import asyncio
import time
from collections import Counter, OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django_stubs_ext import StrOrPromise

from api.errors import SERVER_BUSY, Unavailable
from ops.front.sharing import Caller, give_back, may_take_another

T = TypeVar("T")

Turn = asyncio.Future[bool]

WORKING_THREADS = 4
"""Only one thread runs Python at a time, and the more that compete, the slower they all go."""
WORKING_SECONDS = 0.03
"""A job that has taken longer is thought to be waiting, as for a lock, and another may start."""
THREADS_EACH = 4
URGENT_EACH = 2
"""An honest player has a save and a score under way at most. Any more of theirs are ordinary."""
URGENT_IN_A_ROW = 4


class Queue:
    """A line for each caller. The lines take turns, so a long one delays only its own caller."""

    def __init__(self, places: int) -> None:
        self._free = places
        self._lines: OrderedDict[Caller, dict[Turn, None]] = OrderedDict()

    def join(self, caller: Caller, turn: Turn) -> bool:
        if not may_take_another(len(self._lines.get(caller, ())), self._free):
            return False
        self._lines.setdefault(caller, {})[turn] = None
        self._free -= 1
        return True

    def leave(self, caller: Caller, turn: Turn) -> None:
        if turn in (line := self._lines.get(caller, {})):
            del line[turn]
            self._free += 1
            if not line:
                del self._lines[caller]

    def take_next(self, may_start: Callable[[Caller], bool]) -> tuple[Caller, Turn] | None:
        if (caller := next(filter(may_start, self._lines), None)) is None:
            return None
        self._lines.move_to_end(caller)
        self.leave(caller, turn := next(iter(self._lines[caller])))
        return caller, turn


class Pool:
    """Used only from the event loop. A job that waits holds no thread and no connection."""

    def __init__(
        self,
        name: str,
        *,
        threads: int,
        queue_length: int,
        wait_seconds: float,
        refusal: StrOrPromise = SERVER_BUSY,
        initializer: Callable[[], None] | None = None,
    ) -> None:
        self.threads, self.wait_seconds = threads, wait_seconds
        self.refusal = str(refusal)
        """In English, looked up once. It is put into the caller's language as it is sent."""
        self.has_shed_urgent = False
        """A player's urgent job was refused, through no fault of theirs. Its reader resets it."""
        self._executor = ThreadPoolExecutor(threads, name, initializer)
        self._urgent, self._ordinary = Queue(queue_length), Queue(queue_length)
        self._running: Counter[Caller] = Counter()
        self._working: dict[Turn, asyncio.TimerHandle] = {}
        self._urgent_jobs: Counter[Caller] = Counter()
        self._urgent_in_a_row = 0
        self._last_started = time.monotonic()

    @property
    def seconds_stuck(self) -> float:
        """For how long every thread has been on the same job."""
        return 0 if self._running.total() < self.threads else time.monotonic() - self._last_started

    async def run(self, job: Callable[[], T], caller: Caller, *, urgent: bool = False) -> T:
        """Raises Unavailable if the job gets no thread in time. One that begins is seen through."""
        if not urgent or (caller.is_player and self._urgent_jobs[caller] >= URGENT_EACH):
            return await self._run_after(self._ordinary, job, caller)
        self._urgent_jobs[caller] += 1
        try:
            return await self._run_after(self._urgent, job, caller)
        except Unavailable:
            self.has_shed_urgent |= caller.is_player and self._may_start(caller)
            raise
        finally:
            give_back(self._urgent_jobs, caller)

    async def _run_after(self, queue: Queue, job: Callable[[], T], caller: Caller) -> T:
        loop = asyncio.get_running_loop()
        turn: Turn = loop.create_future()
        if self._has_room() and self._may_start(caller):
            self._start(caller, turn)
        elif not queue.join(caller, turn):
            raise Unavailable(self.refusal)
        deadline = loop.call_later(self.wait_seconds, _refuse, turn)
        try:
            if not await turn:
                raise Unavailable(self.refusal)
            return await loop.run_in_executor(self._executor, job)
        finally:
            deadline.cancel()
            queue.leave(caller, turn)
            if not turn.cancelled() and turn.result():
                give_back(self._running, caller)
                self._stop_counting(turn)

    def _has_room(self) -> bool:
        return len(self._working) < WORKING_THREADS and self._running.total() < self.threads

    def _may_start(self, caller: Caller) -> bool:
        return not caller.is_player or self._running[caller] < THREADS_EACH

    def _start(self, caller: Caller, turn: Turn) -> None:
        self._running[caller] += 1
        self._working[turn] = turn.get_loop().call_later(WORKING_SECONDS, self._stop_counting, turn)
        self._last_started = time.monotonic()
        turn.set_result(True)

    def _stop_counting(self, turn: Turn) -> None:
        """This job has ended, or is taken to be waiting, so others may have their turns."""
        if timer := self._working.pop(turn, None):
            timer.cancel()
        while self._has_room() and (waiting := self._take_next()):
            if not waiting[1].done():
                self._start(*waiting)

    def _take_next(self) -> tuple[Caller, Turn] | None:
        """Urgent jobs go first, but not for so long that nothing else is served."""
        if self._urgent_in_a_row < URGENT_IN_A_ROW and (
            waiting := self._urgent.take_next(self._may_start)
        ):
            self._urgent_in_a_row += 1
            return waiting
        self._urgent_in_a_row = 0
        return self._ordinary.take_next(self._may_start) or self._urgent.take_next(self._may_start)


def _refuse(turn: Turn) -> None:
    if not turn.done():
        turn.set_result(False)
