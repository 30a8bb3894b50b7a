"""Ending with a parent that was killed, so that no orphan keeps the port."""

import os
import signal
import time
from threading import Thread

DRAIN_SECONDS = 10
"""How long the requests in flight have to finish."""


def end_with(parent: int) -> None:
    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(DRAIN_SECONDS + 1)
        os.kill(os.getpid(), signal.SIGKILL)

    Thread(target=watch, name="lifeline", daemon=True).start()
