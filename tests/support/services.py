"""A private PostgreSQL and Redis on free loopback ports.

`python -m tests.support.services COMMAND...` runs a command with TEST_DATABASE_URL and
TEST_REDIS_URL pointing at a fresh pair, which is how the suite runs on them.
"""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Self

import psycopg
import redis

from tests.support.waiting import free_port, wait_for


def postgres_program(name: str) -> str | None:
    """Debian keeps the server's programs off the PATH."""
    installed = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return str(installed[-1]) if installed else shutil.which(name)


def missing_programs() -> str | None:
    """Why the services cannot be started, if they cannot."""
    found = {"PostgreSQL": postgres_program("initdb"), "Redis": shutil.which("redis-server")}
    missing = [name for name, program in found.items() if not program]
    return f"{' and '.join(missing)} not installed" if missing else None


class Service:
    process: subprocess.Popen[bytes]
    stop_signal = signal.SIGTERM

    def __init__(self) -> None:
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="golf-service-"))

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    def start(self) -> None:
        self.process = self._launch()
        wait_for(self._answers, f"{type(self).__name__} to start")

    def stop(self) -> None:
        self.process.send_signal(signal.SIGCONT)
        self.process.send_signal(self.stop_signal)
        self.process.wait(60)

    def _launch(self) -> subprocess.Popen[bytes]:
        raise NotImplementedError

    def _answers(self) -> bool:
        raise NotImplementedError


class Postgres(Service):
    stop_signal = signal.SIGINT  # A fast shutdown: it does not wait for clients.

    def __init__(self, *, fsync: str = "off", **options: str) -> None:
        super().__init__()
        self.options = {"fsync": fsync, "unix_socket_directories": "", **options}
        self._as_owner: dict[str, Any] = {"cwd": self.folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            self._as_owner["user"] = "nobody"
        initdb = str(postgres_program("initdb"))
        options_ = [
            "--username=golf",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        ]
        subprocess.run([initdb, *options_, "data"], check=True, **self._as_owner)

    def url(self, database: str = "postgres") -> str:
        return f"postgres://golf@127.0.0.1:{self.port}/{database}"

    def new_database(self) -> str:
        """Creates an empty database and returns its URL."""
        name = f"golf_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _launch(self) -> subprocess.Popen[bytes]:
        command = [str(postgres_program("postgres")), "-Ddata", "-h127.0.0.1", f"-p{self.port}"]
        command += [f"--{name}={value}" for name, value in self.options.items()]
        return subprocess.Popen(command, stderr=subprocess.DEVNULL, **self._as_owner)

    def _answers(self) -> bool:
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Service):
    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"

    def _launch(self) -> subprocess.Popen[bytes]:
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        return subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)

    def _answers(self) -> bool:
        try:
            with redis.Redis.from_url(self.url) as client:
                return bool(client.ping())
        except redis.RedisError:
            return False


def main(command: list[str]) -> int:
    if reason := missing_programs():
        print(f"Skipped the run on PostgreSQL and Redis: {reason}.")
        return 1 if os.environ.get("CI") else 0
    with Postgres() as postgres, Redis() as cache:
        urls = {"TEST_DATABASE_URL": postgres.url("golf"), "TEST_REDIS_URL": cache.url}
        return subprocess.run(command, env=os.environ | urls).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
