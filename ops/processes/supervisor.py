"""Keeping a `golf` command running as a child process, and ending it with all that it started."""

import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress

logger = logging.getLogger(__name__)

LONGEST_PAUSE = 30


class Child:
    def __init__(self, *arguments: str, seconds_to_stop: float) -> None:
        self.arguments, self.seconds_to_stop = arguments, seconds_to_stop
        self._pause = self._started_at = 0.0
        self._killed = False
        self._restart_at: float | None = None
        self._start()

    @property
    def has_ended(self) -> bool:
        return self.process.poll() is not None

    def keep_running(self) -> None:
        """Start it again if it has ended: at once, then more slowly if it keeps ending."""
        now = time.monotonic()
        if self._restart_at is None and self.has_ended:
            self.kill()
            if now - self._started_at > LONGEST_PAUSE:
                self._pause = 0
            self._restart_at = now + self._pause
            self._pause = min(2 * self._pause or 1, LONGEST_PAUSE)
            name, code = self.arguments[0], self.process.returncode
            logger.warning("The %s process ended with code %d. Starting it again.", name, code)
        if self._restart_at is not None and now >= self._restart_at:
            self._restart_at = None
            self._start()

    def kill(self) -> None:
        # Once is enough, and the group's number could be another's by a second time.
        if not self._killed:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self._killed = True
        self.process.wait()

    def _start(self) -> None:
        # -P keeps the working folder off the path. In a group of its own, a child hears of
        # Ctrl-C only from us, and whatever it leaves behind can be found.
        self.process = subprocess.Popen(
            [
                sys.executable,
                "-P",
                "-m",
                "ops.child",
                str(os.getpid()),
                *self.arguments,
            ],
            stdin=subprocess.DEVNULL,
            process_group=0,
        )
        self._started_at, self._killed = time.monotonic(), False


def stop(children: Iterable[Child]) -> None:
    """Ask them all to finish, then kill what is left. An interruption cuts the wait short."""
    children = sorted(children, key=lambda child: child.seconds_to_stop)
    asked_at = time.monotonic()
    try:
        for child in children:
            child.process.terminate()
        for child in children:
            with suppress(subprocess.TimeoutExpired):
                child.process.wait(asked_at + child.seconds_to_stop - time.monotonic())
            child.kill()
    finally:
        for child in children:
            child.kill()
