"""The benchmark's own PostgreSQL, Redis and servers, and what they consume."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.support.environment import zone_at_noon
from tests.support.server import Server
from tests.support.services import Postgres, Redis

# The limiter runs, and is paid for, but refuses nothing.
LIMITS = (
    "SIGN_UP",
    "NEW_GAME",
    "HINT",
    "REVIEW",
    "ANALYSIS",
    "PLAYER_PAGE",
    "MATCH_INVITE_ADDRESS",
)
RATES = {f"GOLF_RATE_{name}": "1000000/minute" for name in LIMITS} | {"GOLF_RATE_LIMITS": "on"}
RATES |= {"GOLF_MATCHES_PER_ADDRESS": "1000000", "GOLF_STREAMS_PER_ADDRESS": "1000000"}

THIS_CHECKOUT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Stack:
    postgres: Postgres
    redis: Redis

    @contextmanager
    def server(
        self,
        workers: int = 1,
        sqlite: bool = False,
        checkout: Path | None = None,
        **settings: object,
    ) -> Iterator[Server]:
        """`golf web` with the baselines, on a database of its own."""
        settings |= {
            "DJANGO_SETTINGS_MODULE": "benchmarks.baselines.settings",
            "PYTHONPATH": checkout or THIS_CHECKOUT,
            "GOLF_TIME_ZONE": zone_at_noon(),
            **RATES,
        }
        if not sqlite:
            settings |= {"DATABASE_URL": self.postgres.new_database(), "REDIS_URL": self.redis.url}
        with tempfile.TemporaryDirectory(prefix="golf-bench-") as folder:
            server = Server(Path(folder), "web", workers, **settings)
            if checkout:
                server.program = [str(checkout / ".venv/bin/python"), *server.program[1:]]
            server.manage("migrate")
            with server:
                yield server

    def cpu_seconds(self, server: Server) -> float:
        """All that the server, PostgreSQL and Redis have used so far."""
        return sum(cpu_seconds_of(each.process.pid) for each in (server, self.postgres, self.redis))


def cpu_seconds_of(pid: int) -> float:
    """With all that it started."""
    total = 0.0
    for process in _family(pid):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])  # Its own, and its ended children's.
    return total


@contextmanager
def running_stack() -> Iterator[Stack]:
    options = {"fsync": "on", "shared_buffers": "1GB", "max_wal_size": "8GB"}
    with Postgres(**options) as postgres, Redis() as redis:
        yield Stack(postgres, redis)


def peak_megabytes(server: Server) -> float:
    """The most resident memory that any one of the server's web processes has had."""
    # Its solvers have a limit of their own, and are known by their low priority.
    priority = psutil.Process(server.process.pid).nice()
    peaks = [
        int(line.split()[1]) * 1024 / 1e6
        for process in _family(server.process.pid)
        if process.nice() == priority
        for line in Path(f"/proc/{process.pid}/status").read_text().splitlines()
        if line.startswith("VmHWM:")
    ]
    return max(peaks)


def _family(pid: int) -> list[psutil.Process]:
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]
