"""Looking at a real server as its operator would."""

import json
import sqlite3
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

import psutil
import psycopg
import requests
from prometheus_client.parser import text_string_to_metric_families

from tests.support.environment import clean_environment
from tests.support.server import GOLF, Server

METRICS_TOKEN = "metrics-token-for-tests"


def golf(folder, *arguments, stdin=None, **settings):
    """Run a `golf` command that is expected to end by itself."""
    environment = clean_environment(**{"GOLF_DATA_DIR": folder} | settings)
    return subprocess.run(
        [*GOLF, *arguments],
        env=environment,
        cwd=folder,
        stdin=stdin or subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=120,
    )


def complaint(done):
    """The one line that a command printed as it failed."""
    assert done.returncode == 1, done.stderr
    [line] = (done.stdout + done.stderr).splitlines()
    return line


@contextmanager
def running(server: Server, role: str) -> Iterator[subprocess.Popen[bytes]]:
    """`golf worker` or `golf beat`, with a server's settings, writing to its log."""
    with server.log_file.open("ab") as log:
        process = subprocess.Popen(
            [*server.program, role],
            env=server.environment,
            cwd=server.folder,
            stdout=log,
            stderr=log,
        )
    try:
        yield process
    finally:
        process.terminate()
        process.wait(90)


def child(server, role):
    """The process that `golf serve` runs for a role, if it has one just now."""
    for process in psutil.Process(server.process.pid).children():
        with suppress(psutil.Error):
            if role in process.cmdline():
                return process
    return None


def readiness(server):
    return requests.get(f"{server.url}/readyz", timeout=60)


def scrape(server):
    headers = {"Authorization": f"Bearer {METRICS_TOKEN}"}
    response = requests.get(f"{server.url}/metrics", headers=headers, timeout=60)
    assert response.status_code == 200
    families = text_string_to_metric_families(response.text)
    return [sample for family in families for sample in family.samples]


def metric(server, name, **labels):
    """The sum of the samples that have these labels."""
    found = [sample for sample in scrape(server) if sample.name == name]
    assert found, f"There is no {name}."
    return sum(sample.value for sample in found if labels.items() <= sample.labels.items())


def records(server):
    """The log's records. Apart from the welcome, every line must be one."""
    lines = [line for line in server.log.splitlines() if line and not line.startswith("  ")]
    return [json.loads(line) for line in lines if not line.startswith("Daily Golf is running")]


def connect(server):
    if url := server.environment.get("DATABASE_URL"):
        return psycopg.connect(url, autocommit=True)
    return closing(sqlite3.connect(server.folder / "golf.sqlite3", 60, isolation_level=None))


def query(server: Server, sql: str) -> Any:
    with connect(server) as connection:
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else None


@contextmanager
def scores_held_up(server):
    """Submissions wait: on PostgreSQL at their last write, with the game and entry written."""
    with connect(server) as connection:
        if "DATABASE_URL" in server.environment:
            connection.execute("BEGIN; LOCK leaderboards_scorecount IN EXCLUSIVE MODE")
        else:
            connection.execute("BEGIN IMMEDIATE")
        yield
        connection.execute("ROLLBACK")


def waiting_for_locks(server):
    """How many of the connections to a server's PostgreSQL database are."""
    activity = "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
    return query(server, f"SELECT count(*) FROM {activity}")[0][0]
