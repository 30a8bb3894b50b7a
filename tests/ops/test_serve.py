import os
import pty
import shlex
import signal
import socket
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
import requests

from ops.processes.address import Address
from tests.ops.crowd import any_line, call, play_a_hole, sign_up
from tests.ops.watching import (
    child,
    complaint,
    golf,
    query,
    readiness,
    records,
    scores_held_up,
    waiting_for_locks,
)
from tests.support.environment import zone_at_noon
from tests.support.server import Server
from tests.support.waiting import free_port, wait_for


def answers(server):
    return Address("127.0.0.1", "127.0.0.1", server.port).answers()


def ask_for_a_hint(server):
    """On a deal of its own, so that the hint is in no cache and needs a solver process."""
    token = sign_up(server)
    game = call(server, "POST", "/games", token, mode="practice", shuffle="plain").json()
    return call(server, "POST", f"/games/{game['id']}/hint", token)


@pytest.mark.exhaustive
def test_a_first_start_says_where_to_go_and_nothing_local_shadows_us(tmp_path):
    for name in ("api", "config", "daily", "ops", "golf", "web", "random", "multiprocessing"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('A local file was imported.')")
    data = tmp_path / "my data"
    with Server(
        tmp_path, GOLF_DATA_DIR=data, GOLF_TIME_ZONE=zone_at_noon(), GOLF_DAYS_AHEAD=""
    ) as server:
        assert readiness(server).json()["days_ahead"] == 14
        assert ask_for_a_hint(server).ok
        pooled = "SELECT 1 FROM golf_pooleddeal"
        wait_for(lambda: query(Server(data), pooled), "beat to fill the pool")
        for path in ("/", "/api/v1/docs", "/admin/"):
            assert f"{server.url}{path}\n" in server.log
            assert requests.get(server.url + path, timeout=60).ok
        assert str(data) in server.log

        command = server.log.partition("To make an admin account: ")[2].splitlines()[0]
        setting, *words = shlex.split(command)
        assert setting == f"GOLF_DATA_DIR={data}"
        made = subprocess.run(
            [*words, "--no-input", "--username=ada"], env=server.environment, cwd=tmp_path
        )
        assert made.returncode == 0
    assert [record for record in records(server) if record["level"] != "INFO"] == []

    key = (data / "secret-key").read_text()
    assert stat.S_IMODE((data / "secret-key").stat().st_mode) == 0o600
    with server:
        assert server.log.count("To make an admin account") == 1
    assert (data / "secret-key").read_text() == key


@pytest.mark.exhaustive
def test_a_terminal_shows_the_welcome_alone_and_ctrl_c_ends_everything(tmp_path):
    server = Server(tmp_path)
    keyboard, terminal = pty.openpty()
    server.process = subprocess.Popen(
        [*server.program, *server.arguments],
        env=server.environment,
        preexec_fn=lambda: os.login_tty(terminal),
    )
    os.close(terminal)
    try:
        shown = b""
        while b"golf.sqlite3" not in shown:
            shown += os.read(keyboard, 4096)
        play_a_hole(server, sign_up(server))
        os.write(keyboard, b"\x03")
        with suppress(OSError):  # Linux's way of saying that the terminal is closed.
            while more := os.read(keyboard, 4096):
                shown += more
        assert server.process.wait(60) == 0
        wait_for(lambda: not server.processes(), "every process to end")
    finally:
        server.kill()
        os.close(keyboard)
    lines = shown.decode().replace("^C", "").strip().splitlines()
    assert lines[0].startswith("Daily Golf is running")
    assert lines[-1].startswith("  Data")


@pytest.mark.exhaustive
def test_sigterm_finishes_a_request_in_flight_and_leaves_no_process(tmp_path, stack):
    with Server(tmp_path, workers=2, **stack) as server, requests.Session() as idle:
        wait_for(lambda: query(server, "SELECT 1 FROM golf_pooleddeal"), "the worker to start")
        assert ask_for_a_hint(server).ok
        assert idle.get(f"{server.url}/healthz", timeout=60).ok
        token = sign_up(server)
        game = call(server, "POST", "/daily/today/games", token).json()
        with ThreadPoolExecutor(1) as thread, scores_held_up(server):
            path = f"/games/{game['id']}/score"
            sent = thread.submit(call, server, "POST", path, token, moves=any_line(game))
            wait_for(lambda: waiting_for_locks(server), "the submission to be in flight")
            server.process.terminate()
            wait_for(lambda: not answers(server), "the port to close")

        assert sent.result().status_code == 201
        assert server.process.wait(60) == 0
        wait_for(lambda: not server.processes(), "every process to end")
    assert [record for record in records(server) if record["level"] != "INFO"] == []


@pytest.mark.exhaustive
def test_whatever_is_killed_is_started_again_and_no_orphan_remains(tmp_path, stack):
    with Server(tmp_path, **stack) as server:
        assert ask_for_a_hint(server).ok
        [web_worker] = child(server, "web").children()
        [solver] = [p for p in web_worker.children() if "--multiprocessing-fork" in p.cmdline()]
        solver.kill()
        wait_for(lambda: ask_for_a_hint(server).ok, "a new solver")

        old = [child(server, role) for role in ("web", "beat", "worker")]
        old += [process for parent in old for process in parent.children(recursive=True)]
        for process in old[:3]:
            process.kill()
        wait_for(lambda: not set(old) & set(server.processes()), "the old processes to end")
        for role in ("web", "beat", "worker"):
            wait_for(lambda role=role: child(server, role), f"a new {role} process")
        wait_for(lambda: answers(server), "the new web process to answer")
        assert ask_for_a_hint(server).ok

        server.process.kill()
        wait_for(lambda: not server.processes(), "the orphans to end")
        socket.create_server(("127.0.0.1", server.port)).close()


@pytest.mark.exhaustive
def test_web_workers_end_when_the_process_above_them_is_killed(tmp_path):
    with Server(tmp_path, "web", workers=2) as server:
        assert len(psutil.Process(server.process.pid).children()) == 2
        server.process.kill()
        wait_for(lambda: not server.processes(), "the orphans to end")
        socket.create_server(("127.0.0.1", server.port)).close()


@pytest.mark.exhaustive
def test_two_services_starting_at_once_on_one_empty_database_both_come_up(tmp_path, database):
    servers = [Server(tmp_path, **database, GOLF_DAYS_AHEAD=14) for _ in range(2)]
    try:
        for server in servers:
            server.launch()
        for server in servers:
            server.wait_until_up()
        token = sign_up(servers[0])
        assert play_a_hole(servers[1], token)["standing"]["rank"] == 1
        assert query(servers[0], "SELECT count(*) FROM golf_hole") == [(30,)]
    finally:
        for server in servers:
            server.stop()


@pytest.mark.exhaustive
def test_only_the_hosts_that_it_listens_on_are_allowed_by_default(tmp_path, server):
    def status(server):
        return requests.get(server.url, headers={"Host": "den.test"}, timeout=60).status_code

    everywhere = Server(tmp_path, "web")
    everywhere.arguments.append("--host=0.0.0.0")
    with everywhere:
        assert (status(server), status(everywhere)) == (400, 200)


@pytest.mark.parametrize(
    ("given", "allowed"),
    [("", "localhost,127.0.0.1,[::1],den.test,192.0.2.7"), ("golf.test", "golf.test")],
)
def test_a_named_host_is_allowed_unless_the_setting_is_given(monkeypatch, given, allowed):
    monkeypatch.setenv("ALLOWED_HOSTS", given)
    Address("den.test", "192.0.2.7", 8000).allow()
    assert os.environ["ALLOWED_HOSTS"] == allowed


@pytest.mark.parametrize("command", ["serve", "web"])
def test_a_port_that_another_copy_holds_is_refused_in_one_line(tmp_path, server, command):
    line = complaint(golf(tmp_path, command, f"--port={server.port}"))
    assert line.startswith(f"Port {server.port} is in use")


def test_an_unreachable_database_is_one_line_without_its_password(tmp_path):
    url = f"postgres://golf:tee-time@127.0.0.1:{free_port()}/golf"
    line = complaint(golf(tmp_path, "serve", f"--port={free_port()}", DATABASE_URL=url))
    assert "Connection refused" in line
    assert "DATABASE_URL" in line
    assert "tee-time" not in line


def test_a_file_that_is_no_database_is_one_line(tmp_path):
    (tmp_path / "golf.sqlite3").write_text("A shopping list. " * 100)
    line = complaint(golf(tmp_path, "serve", f"--port={free_port()}"))
    assert "golf.sqlite3: file is not a database" in line


def test_a_command_before_the_first_start_says_to_migrate(tmp_path):
    assert "golf manage migrate" in complaint(golf(tmp_path, "manage", "audit"))


@pytest.mark.exhaustive
def test_sigterm_during_start_up_leaves_no_process(tmp_path):
    server = Server(tmp_path)
    server.launch()
    try:
        wait_for(lambda: child(server, "web"), "the web process to be started")
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(60) == 0
        wait_for(lambda: not server.processes(), "every process to end")
    finally:
        server.kill()
    assert "Traceback" not in server.log
