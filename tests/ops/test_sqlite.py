import sqlite3
from contextlib import ExitStack, closing

import psutil
import pytest
from django.db import OperationalError, connection, connections, transaction

from ops.backends.sqlite.base import DatabaseWrapper
from tests.ops.crowd import call, sign_up
from tests.ops.watching import readiness
from tests.support.api import problem
from tests.support.server import Server

MEGABYTE = 1024 * 1024


@pytest.fixture
def open_as(tmp_path, django_db_blocker):
    """Opens a scratch database with the service's settings, under an alias of Django's."""
    options = connection.settings_dict["OPTIONS"] | {"timeout": 0.05}
    config = connection.settings_dict | {"NAME": str(tmp_path / "scratch"), "OPTIONS": options}
    with django_db_blocker.unblock(), ExitStack() as stack:

        def open_as(alias):
            connections[alias] = DatabaseWrapper(config, alias)
            stack.callback(connections.__delitem__, alias)
            stack.callback(connections[alias].close)
            cursor = connections[alias].cursor()
            cursor.execute("CREATE TABLE IF NOT EXISTS scratch (filler BLOB)")
            return cursor

        yield open_as


def test_the_log_is_checkpointed_only_under_the_write_lock(open_as, tmp_path, monkeypatch):
    cursor = open_as("writer")
    assert cursor.execute("PRAGMA wal_autocheckpoint").fetchall() == [(0,)]
    connect, locked = sqlite3.connect, []

    def note_lock(statement):
        with closing(connect(tmp_path / "scratch", timeout=0)) as writer:
            try:
                writer.execute("BEGIN IMMEDIATE")
                locked.append(False)
            except sqlite3.OperationalError:
                locked.append(True)

    def watched(*arguments, **options):
        other = connect(*arguments, **options)
        other.set_trace_callback(note_lock)
        return other

    monkeypatch.setattr(sqlite3, "connect", watched)
    for _ in range(14):
        with transaction.atomic("writer"):
            cursor.execute("INSERT INTO scratch VALUES (zeroblob(%s))", [MEGABYTE])
    assert set(locked) == {True}
    assert (tmp_path / "scratch-wal").stat().st_size < 6 * MEGABYTE


@pytest.mark.parametrize("rolls_back", [False, True])
def test_a_writer_waits_for_its_turn_only_so_long(open_as, rolls_back):
    open_as("first")
    second = open_as("second")
    with transaction.atomic("first"):
        with pytest.raises(OperationalError, match="locked"), transaction.atomic("second"):
            pass
        transaction.set_rollback(rolls_back, "first")
    with transaction.atomic("second"):
        assert second.execute("INSERT INTO scratch VALUES (1)").rowcount == 1


@pytest.mark.exhaustive
def test_a_disk_with_no_room_is_not_ready_and_recovers(tmp_path):
    """A limit on the size of files stands in for the disk, which only root could fill."""
    server = Server(tmp_path, "web", GOLF_LOG_LEVEL="ERROR")
    server.manage("migrate")
    with server:
        token = sign_up(server)
        assert readiness(server).ok
        [worker] = psutil.Process(server.process.pid).children()
        usual = worker.rlimit(psutil.RLIMIT_FSIZE)
        size = (tmp_path / "golf.sqlite3-wal").stat().st_size
        worker.rlimit(psutil.RLIMIT_FSIZE, (size, usual[1]))

        ready = readiness(server)
        assert (ready.status_code, ready.json()["database"]) == (503, "unwritable")
        assert problem(call(server, "POST", "/accounts")) == (503, "unavailable")
        assert call(server, "GET", "/me", token).ok

        worker.rlimit(psutil.RLIMIT_FSIZE, usual)
        assert readiness(server).ok
        sign_up(server)
