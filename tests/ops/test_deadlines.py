"""Parts that freeze instead of dying: another web server, PostgreSQL, a web worker."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import psutil
import pytest
import requests

from tests.ops.crowd import any_line, call, play_a_hole, sign_up
from tests.ops.testbed import bare_server
from tests.ops.watching import connect, query, readiness, scores_held_up, waiting_for_locks
from tests.support.api import at_once, problem
from tests.support.server import Server
from tests.support.waiting import wait_for

pytestmark = pytest.mark.exhaustive

SHOW_DEADLINES = """
from django.db import connection
with connection.cursor() as cursor:
    cursor.execute("SELECT sum(setting::int) FROM pg_settings WHERE name IN "
        "('lock_timeout', 'statement_timeout', 'idle_in_transaction_session_timeout')")
    print(cursor.fetchone()[0])
"""


@contextmanager
def frozen(processes):
    try:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGSTOP)
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGCONT)


def submission(server):
    """A function that sends one new player's score, the same each time, to any server."""
    token = sign_up(server)
    game = call(server, "POST", "/daily/today/games", token).json()
    path, line = f"/games/{game['id']}/score", any_line(game, FirstChoice)
    return lambda to: call(to, "POST", path, token, moves=line)


class FirstChoice:
    """Every player makes the same moves, and so needs the same score's count."""

    @staticmethod
    def choice(moves):
        return moves[0]


def answers(server):
    with suppress(requests.RequestException):
        return requests.get(f"{server.url}/healthz", timeout=2).ok
    return False


@pytest.fixture(scope="module")
def web(tmp_path_factory, postgres):
    folder = tmp_path_factory.mktemp("deadlines")
    with bare_server(folder, DATABASE_URL=postgres.new_database(), GOLF_THREADS=8) as server:
        yield server


def test_a_frozen_server_loses_its_locks_and_the_other_plays_on(web, tmp_path):
    with (
        Server(tmp_path, "web", DATABASE_URL=web.environment["DATABASE_URL"]) as other,
        ThreadPoolExecutor(1) as thread,
    ):
        first, second = submission(web), submission(web)
        with connect(web) as holder:
            holder.execute("BEGIN; LOCK leaderboards_scorecount IN EXCLUSIVE MODE")
            processes = other.processes()
            cut_off = thread.submit(first, other)
            wait_for(lambda: waiting_for_locks(web), "the submission to reach its count")
            with frozen(processes):
                holder.execute("ROLLBACK")  # The frozen server's statement now takes the count.
                wait_for(lambda: second(web).status_code == 201, "the other to submit", 30)
        assert problem(cut_off.result()) == (503, "unavailable")
        assert first(other).status_code == 201


def test_a_lock_that_is_never_given_up_is_a_503_and_readiness_does_not_wait_behind_it(web):
    sends = [submission(web) for _ in range(4)]  # As many as the pool has connections.
    with ThreadPoolExecutor(4) as threads, scores_held_up(web):
        sent = [threads.submit(send, web) for send in sends]
        wait_for(lambda: waiting_for_locks(web), "a submission to wait")
        assert readiness(web).ok
        assert {problem(one.result()) for one in sent} == {(503, "unavailable")}
    assert sends[0](web).status_code == 201


def test_commands_such_as_migrate_backup_and_audit_have_no_deadline(web):
    assert web.shell(SHOW_DEADLINES).strip() == "0"


def test_a_frozen_postgres_is_a_503_and_then_over(web, postgres):
    token = sign_up(web)
    assert readiness(web).ok
    main = psutil.Process(postgres.process.pid)
    with frozen([main, *main.children()]):
        ready, me = at_once(lambda: readiness(web), lambda: call(web, "GET", "/me", token))
        assert (ready.status_code, ready.json()["database"]) == (503, "down")
        assert problem(me) == (503, "unavailable")
        assert answers(web)
    wait_for(lambda: readiness(web).ok, "the server to be ready")
    play_a_hole(web, token)


def test_connections_that_died_in_the_pool_fail_no_request(web):
    token = sign_up(web)
    at_once(*[lambda: call(web, "GET", "/me", token)] * 8, lambda: readiness(web))
    ours = "datname = current_database() AND pid <> pg_backend_pid()"
    assert query(web, f"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE {ours}")
    assert [call(web, "GET", "/me", token).status_code for _ in range(6)] == [200] * 6
    assert readiness(web).ok


def test_a_crowd_signing_in_is_never_told_that_the_database_is_unavailable(web):
    account = {"username": "ada", "password": "fairway-bunker-9"}
    token = sign_up(web, **account)
    sign_ins = [lambda: call(web, "POST", "/tokens", **account)] * 200
    *signed_in, me = at_once(*sign_ins, lambda: call(web, "GET", "/me", token))
    assert me.ok
    assert any(signed_in)
    refusals = {response.json()["detail"] for response in signed_in if not response.ok}
    assert refusals <= {"The server is busy. Try again shortly."}


def test_a_database_that_takes_no_writes_is_not_ready(web):
    """As a hosted PostgreSQL does when its disk fills."""

    def set_read_only(value):
        with connect(web) as connection:
            connection.execute("SET default_transaction_read_only = off")
            name = connection.info.dbname
            connection.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = {value}")
            connection.execute(
                "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )

    set_read_only("on")
    try:
        assert problem(call(web, "POST", "/accounts")) == (503, "unavailable")
        wait_for(lambda: readiness(web).json()["database"] == "unwritable", "readiness to fail")
    finally:
        set_read_only("off")
    assert readiness(web).ok


def test_a_frozen_web_worker_is_replaced(web):
    [worker] = psutil.Process(web.process.pid).children()
    with frozen([worker]):
        wait_for(lambda: not worker.is_running(), "the worker to be killed")
    wait_for(lambda: answers(web), "a new worker")
    assert "has hung" in web.log


def test_a_web_worker_whose_threads_are_all_stuck_is_replaced(web):
    [worker] = psutil.Process(web.process.pid).children()
    with ThreadPoolExecutor(8) as threads:
        for number in range(8):
            threads.submit(call, web, "GET", f"/wait/{number}")
        wait_for(lambda: not worker.is_running(), "the worker to be killed")
    wait_for(lambda: answers(web), "a new worker")
