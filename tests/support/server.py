"""The real service, in processes of its own."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil
import requests

from tests.support.environment import clean_environment
from tests.support.waiting import free_port, wait_for

GOLF = [sys.executable, "-P", "-m", "ops"]


class Server:
    """`golf serve`, or `golf web`, with its data and log in `folder`. Keywords are settings."""

    process: subprocess.Popen[bytes]

    def __init__(
        self, folder: Path, command: str = "serve", workers: int = 1, **settings: object
    ) -> None:
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.arguments = [command, f"--port={self.port}", f"--workers={workers}"]
        self.program = GOLF
        self.log_file = folder / f"server-{self.port}.log"
        defaults = {"GOLF_DATA_DIR": folder, "GOLF_RATE_LIMITS": "off", "GOLF_POOL_SIZE": 3}
        defaults |= {"GOLF_DAYS_AHEAD": 1, "GOLF_PUZZLES_AHEAD": 0}
        self.environment = clean_environment(**defaults | settings)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    @property
    def log(self) -> str:
        return self.log_file.read_text()

    def start(self) -> None:
        self.launch()
        self.wait_until_up()

    def launch(self) -> None:
        with self.log_file.open("ab") as log:
            self._log_start = log.tell()
            self.process = subprocess.Popen(
                [*self.program, *self.arguments],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def wait_until_up(self) -> None:
        try:
            wait_for(self._answers, "the server to start")
        except BaseException:
            self.kill()
            raise

    def stop(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(60)
        finally:
            self.kill()

    def kill(self) -> None:
        """SIGKILL for the process and all that it started."""
        # Again and again, since one of them may start another before its turn comes.
        while survivors := self.processes():
            for process in survivors:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.wait()

    def processes(self) -> list[psutil.Process]:
        """Every live process of this server, orphans included: all are in its session."""
        found = []
        for pid in psutil.pids():
            with suppress(psutil.NoSuchProcess, ProcessLookupError):
                if os.getsid(pid) == self.process.pid:
                    process = psutil.Process(pid)
                    if process.status() != psutil.STATUS_ZOMBIE:
                        found.append(process)
        return found

    def manage(self, *arguments: str) -> str:
        """Run `golf manage` with this server's settings, and return what it printed."""
        done = subprocess.run(
            [*self.program, "manage", *arguments],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise RuntimeError(f"golf manage {arguments[0]} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def shell(self, code: str) -> str:
        """Run Python against this server's database, with every model already imported."""
        return self.manage("shell", "--verbosity=0", "--command", code)

    def _answers(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError(f"The server stopped:\n{self.log}")
        if self.arguments[0] == "serve":
            return b"Daily Golf is running" in self.log_file.read_bytes()[self._log_start :]
        try:
            return requests.get(f"{self.url}/healthz", timeout=5).ok
        except requests.RequestException:
            return False
