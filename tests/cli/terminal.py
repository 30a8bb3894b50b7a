"""`golf` at a real pseudo-terminal."""

import os
import pty
import re
import select
import signal
import subprocess
import termios
import time
from contextlib import suppress

from tests.support.environment import clean_environment
from tests.support.server import GOLF

ESCAPE = re.compile(r"\x1b\[[0-?]*[@-~]")
HOME = "\x1b[H"
LEFT, RIGHT, DOWN = "\x1b[D", "\x1b[C", "\x1b[B"
PATIENCE_SECONDS = 90


def environment(home, **settings):
    inherited = clean_environment()
    for name in ("COLUMNS", "LINES", "NO_COLOR", "FORCE_COLOR"):
        inherited.pop(name, None)
    home = {"HOME": str(home), "XDG_CONFIG_HOME": str(home / "config")}
    return inherited | home | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"} | settings


def run_piped(home, *arguments, keys="", **settings):
    return subprocess.run(
        [*GOLF, *map(str, arguments)],
        input=keys,
        env=environment(home, **settings),
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )


def _take_the_terminal():
    os.login_tty(0)
    # A test run that was started in the background ignores Ctrl-C, and would pass that on.
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Terminal:
    def __init__(self, home, *arguments):
        self.output = b""
        self._master, slave = pty.openpty()
        termios.tcsetwinsize(slave, (24, 80))
        self.process = subprocess.Popen(
            [*GOLF, *map(str, arguments)],
            env=environment(home),
            stdin=slave,
            stdout=slave,
            stderr=slave,
            preexec_fn=_take_the_terminal,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        os.close(self._master)

    @property
    def screen(self):
        """The text of the latest frame."""
        frame = self.output.decode(errors="replace").rpartition(HOME)[2]
        return ESCAPE.sub("", frame).replace("\r", "")

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self._master)[3] & termios.ECHO)

    def type(self, keys):
        os.write(self._master, keys.encode())

    def expect(self, *texts):
        """Wait until the screen shows all of these."""
        self._read_until(lambda: all(text in self.screen for text in texts), texts)

    def answer(self, prompt, reply):
        self._read_until(lambda: self.screen.endswith(prompt), prompt)
        self.output = b""
        self.type(reply + "\n")

    def wait(self):
        self._read_until(lambda: self.process.poll() is not None, "the command to end")
        while self._read():
            pass
        return self.process.returncode

    def _read_until(self, condition, what):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            ended = self.process.poll() is not None
            more = self._read()
            if condition():
                return
            assert time.monotonic() < deadline, f"Waited for {what} at:\n{self.screen}"
            assert more or not ended, f"Ended before {what} at:\n{self.screen}"

    def _read(self):
        # Linux reports a closed terminal as an error rather than as its end.
        with suppress(OSError):
            if select.select([self._master], [], [], 0.05)[0]:
                chunk = os.read(self._master, 1 << 16)
                self.output += chunk
                return bool(chunk)
        return False
