"""A limited number of threads, behind a queue whose length and wait are both limited."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from api.errors import SERVER_BUSY, Unavailable
from ops.front.pacing import SECONDS_BETWEEN_LOOKS, Pace

T = TypeVar("T")

Queue = OrderedDict[asyncio.Future[bool], None]


class Pool:
    """Used only from the event loop. A job that waits holds no thread and no connection."""

    def __init__(
        self,
        name: str,
        *,
        threads: int,
        queue_length: int,
        wait_seconds: float,
        refusal: str = SERVER_BUSY,
        initializer: Callable[[], None] | None = None,
    ) -> None:
        self.queue_length, self.wait_seconds, self.refusal = queue_length, wait_seconds, refusal
        self._executor = ThreadPoolExecutor(threads, name, initializer)
        self._pace, self._is_looking = Pace(threads), False
        self._running, self._jobs_cpu_seconds = 0, 0.0
        self._urgent: Queue = OrderedDict()
        self._ordinary: Queue = OrderedDict()
        self._last_started = time.monotonic()

    @property
    def seconds_stuck(self) -> float:
        """For how long every thread has been on the same job."""
        return 0 if self._running < self._pace.most else time.monotonic() - self._last_started

    async def run(self, job: Callable[[], T], *, urgent: bool = False) -> T:
        """Raises Unavailable if the job gets no thread in time. One that begins is seen through."""
        if self._running < self._pace.threads:
            self._running += 1
        elif not await self._wait_in(self._urgent if urgent else self._ordinary):
            raise Unavailable(self.refusal)
        self._last_started = time.monotonic()
        self._keep_pace()
        try:
            answer, cpu_seconds = await asyncio.wrap_future(self._executor.submit(_timed, job))
            self._jobs_cpu_seconds += cpu_seconds
            return answer
        finally:
            self._hand_on_thread()

    async def _wait_in(self, queue: Queue) -> bool:
        if len(queue) >= self.queue_length:
            return False
        loop = asyncio.get_running_loop()
        turn: asyncio.Future[bool] = loop.create_future()
        queue[turn] = None
        self._keep_pace()
        deadline = loop.call_later(self.wait_seconds, _refuse, turn)
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled() and turn.result():
                self._hand_on_thread()
            raise
        finally:
            deadline.cancel()
            queue.pop(turn, None)

    def _hand_on_thread(self) -> None:
        self._running -= 1
        self._start_waiting_jobs()

    def _start_waiting_jobs(self) -> None:
        while self._running < self._pace.threads and (queue := self._urgent or self._ordinary):
            turn, _ = queue.popitem(last=False)
            if not turn.done():
                turn.set_result(True)
                self._running += 1

    def _keep_pace(self) -> None:
        """Look at how busy the threads are, for as long as the pool is crowded."""
        is_crowded = self._urgent or self._ordinary or self._running > self._pace.fewest
        if is_crowded and not self._is_looking:
            self._is_looking = True
            began = time.monotonic(), self._cpu_seconds()
            asyncio.get_running_loop().call_later(SECONDS_BETWEEN_LOOKS, self._end_look, *began)

    def _cpu_seconds(self) -> float:
        """The jobs' and the event loop's. Hashing a password uses another core, and is left out."""
        return self._jobs_cpu_seconds + time.thread_time()

    def _end_look(self, began_at: float, cpu_before: float) -> None:
        share = (self._cpu_seconds() - cpu_before) / (time.monotonic() - began_at)
        self._pace.adjust(share, has_queue=bool(self._urgent or self._ordinary))
        self._is_looking = False
        self._start_waiting_jobs()
        self._keep_pace()


def _timed(job: Callable[[], T]) -> tuple[T, float]:
    before = time.thread_time()
    return job(), time.thread_time() - before


def _refuse(turn: asyncio.Future[bool]) -> None:
    if not turn.done():
        turn.set_result(False)
