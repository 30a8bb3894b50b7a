"""Ending with a parent that was killed, so that no orphan keeps the port.

`python -m ops.processes.lifeline PID COMMAND...` runs a `golf` command for as long as PID is its parent.
"""

import os
import signal
import sys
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


if __name__ == "__main__":
    from ops.cli import main

    end_with(int(sys.argv[1]))
    main(sys.argv[2:], prog_name="golf")
