"""How many of a pool's threads should work at once.

Only one thread runs Python at a time, and the more that compete, the more time goes on switching
between them. So a few do the work, and others join only while those are waiting for something.
"""

import time

FEWEST = 4
SECONDS_BETWEEN_LOOKS = 0.02
BUSY_SHARE = 0.7
"""Of one core. A process that uses more has no time for another thread."""
STALLED_SECONDS = 0.1
"""If no job begins for this long, then whatever keeps the process busy is holding up the queue."""


class Pace:
    def __init__(self, most: int) -> None:
        self.most, self.fewest = most, min(most, FEWEST)
        self.threads = self.fewest
        self.begin_look()

    def begin_look(self) -> None:
        self._began, self._used = time.monotonic(), time.process_time()

    def end_look(self, *, has_queue: bool, last_started: float) -> None:
        now = time.monotonic()
        is_busy = time.process_time() - self._used > BUSY_SHARE * (now - self._began)
        if is_busy and now - last_started < STALLED_SECONDS:
            self.threads = max(self.fewest, self.threads - 1)
        elif has_queue:
            self.threads = min(self.most, self.threads + 1)
