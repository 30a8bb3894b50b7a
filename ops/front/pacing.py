"""How many of a pool's threads should work at once.

Only one thread runs Python at a time, and the more that compete, the more time goes on switching
between them. So a few do the work, and others join only while those are waiting for something.
"""

FEWEST = 4
SECONDS_BETWEEN_LOOKS = 0.02
BUSY_SHARE = 0.7
"""Of one core. Threads that use more between them leave no time for another."""


class Pace:
    def __init__(self, most: int) -> None:
        self.most, self.fewest = most, min(most, FEWEST)
        self.threads = self.fewest
        self._share = 1.0

    def adjust(self, share_of_core: float, *, has_queue: bool) -> None:
        # A job's time is known only when it ends, so one look alone can be far out.
        self._share = (self._share + share_of_core) / 2
        if self._share > BUSY_SHARE:
            self.threads = max(self.fewest, self.threads - 1)
        elif has_queue:
            self.threads = min(self.most, self.threads + 1)
