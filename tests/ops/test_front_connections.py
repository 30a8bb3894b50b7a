"""Clients that are slow, silent or odd, and downloads."""

import re
import resource
import socket
import time
from contextlib import ExitStack
from http.client import HTTPResponse

import psutil
import pytest
import requests

from tests.ops.crowd import call, play_a_hole, sign_up
from tests.ops.watching import readiness, records
from tests.support.server import Server
from tests.support.waiting import wait_for

HALF_A_REQUEST = b"POST /api/v1/accounts HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n{"
COUNTED = re.compile(r"Refused (\d+) more requests in the last second\.")


def connect(server, sending=b""):
    client = socket.create_connection(("127.0.0.1", server.port), 60)
    client.sendall(sending)
    return client


def answer_to(client):
    response = HTTPResponse(client)
    response.begin()
    return response


def timeouts_in_log(server):
    logged = records(server)
    counts = [COUNTED.fullmatch(record["message"]) for record in logged]
    one_by_one = sum(record.get("status") == 408 for record in logged)
    return one_by_one + sum(int(count[1]) for count in counts if count)


def with_open_files(server, soft, hard):
    server.program = ["prlimit", f"--nofile={soft}:{hard}", *server.program]
    return server


@pytest.mark.exhaustive
def test_thousands_of_stalled_and_idle_clients_hold_nobody_up_and_are_refused_in_time(tmp_path):
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    with with_open_files(Server(tmp_path), 1024, hard) as server, ExitStack() as stack:
        for _ in range(2000):
            stack.enter_context(connect(server))
        stalled = [stack.enter_context(connect(server, HALF_A_REQUEST)) for _ in range(2000)]
        slow = stack.enter_context(connect(server, HALF_A_REQUEST))

        assert requests.get(f"{server.url}/healthz", timeout=60).ok
        slow.sendall(b"}")
        assert answer_to(slow).status == 201
        assert readiness(server).ok
        assert play_a_hole(server, sign_up(server))["standing"]["rank"] == 1

        for client in stalled:
            refusal = answer_to(client)
            assert (refusal.status, b"did not arrive" in refusal.read()) == (408, True)
            assert client.recv(1) == b""
        wait_for(lambda: timeouts_in_log(server) == 2000, "every refusal to be logged or counted")
    unusual = [record for record in records(server) if record["level"] != "INFO"]
    assert [record for record in unusual if not COUNTED.fullmatch(record["message"])] == []


@pytest.mark.exhaustive
def test_a_limit_on_open_files_that_cannot_be_raised_is_reported(tmp_path):
    with with_open_files(Server(tmp_path, "web"), 512, 1024) as server:
        assert psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE) == (1024, 1024)
        assert "The limit on open files is too low" in server.log


def test_a_client_that_hangs_up_halfway_through_its_body_is_no_error(testbed):
    logged = len(records(testbed))
    connect(testbed, HALF_A_REQUEST).close()
    sign_up(testbed)
    assert {record["level"] for record in records(testbed)[logged:]} == {"INFO"}


def test_stalled_large_forms_are_limited_and_leave_room_for_others(testbed):
    form = b"POST /admin/login/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 200000\r\n\r\n"

    def send_large_form(**headers):
        url = f"{testbed.url}/admin/login/"
        return requests.post(url, "x" * 20_000, headers=headers, timeout=60).status_code

    with ExitStack() as stack:
        for _ in range(32):
            stack.enter_context(connect(testbed, form))

        def is_refused():
            # One more each time, since our whole form may have had the place that the last wanted.
            stack.enter_context(connect(testbed, form))
            return send_large_form() == 503

        wait_for(is_refused, "large forms to be refused")
        assert send_large_form(**{"X-Forwarded-For": "192.0.2.9"}) == 403
        assert call(testbed, "POST", "/accounts", username="Played On").status_code == 201
    wait_for(lambda: send_large_form() == 403, "large forms to be read again")


def test_a_header_spelled_with_underscores_is_not_taken_for_the_proxys(testbed):
    headers = {"X-Request-ID": "from-the-proxy", "X_Request_ID": "from-the-client"}
    response = requests.get(f"{testbed.url}/api/v1/me", headers=headers, timeout=60)
    assert response.headers["X-Request-ID"] == "from-the-proxy"


def test_another_sites_cookie_that_is_not_ascii_does_not_hide_ours(testbed):
    login = f"{testbed.url}/admin/login/"
    token = requests.get(login, timeout=60).cookies["csrftoken"]
    form = {"csrfmiddlewaretoken": token, "username": "nobody", "password": "wrong"}
    cookies = {"Cookie": f"other=José; csrftoken={token}".encode()}
    assert requests.post(login, form, headers=cookies, timeout=60).status_code == 200


def test_a_download_arrives_whole(testbed):
    assert call(testbed, "GET", "/download/whole/40").content == b"x" * 65536 * 40
    wait_for((testbed.folder / "closed-whole").exists, "the response to be closed")


def test_unread_downloads_are_not_buffered_hold_no_thread_and_end_with_their_clients(testbed):
    def start(name):
        head = f"GET /api/v1/download/{name}/2000 HTTP/1.1\r\nHost: localhost\r\n\r\n"
        return connect(testbed, head.encode())

    def parts_made():
        return [len(file.read_text()) for file in sorted(testbed.folder.glob("made-unread*"))]

    def has_paused():
        before = parts_made()
        time.sleep(0.3)
        return len(before) == 8 and before == parts_made()

    with ExitStack() as stack:
        for number in range(8):
            stack.enter_context(start(f"unread{number}"))
        wait_for(has_paused, "the downloads to wait for their readers")
        assert max(parts_made()) < 500  # What the sockets' buffers hold.
        assert call(testbed, "GET", "/download/one-too-many/1").status_code == 503
        assert call(testbed, "GET", "/download/anothers/1", sign_up(testbed)).ok
    wait_for(lambda: len(list(testbed.folder.glob("closed-unread*"))) == 8, "them to be closed")
    assert max(parts_made()) < 2000


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_a_repeated_public_answer_suits_each_caller(testbed, method):
    def ask(**headers):
        url = f"{testbed.url}/api/v1/leaderboards/hard"
        return requests.request(method, url, headers=headers, timeout=60)

    token, seen = sign_up(testbed), set()
    for _ in range(3):
        plain = ask()
        seen.add(plain.headers["X-Request-ID"])
        assert (plain.status_code, bool(plain.content)) == (200, method == "GET")
        assert "Access-Control-Allow-Origin" not in plain.headers
        exposed = ask(Origin="https://example.com").headers["Access-Control-Expose-Headers"]
        assert "Date" in exposed
        for known in ("*", plain.headers["ETag"], f"W/{plain.headers['ETag']}"):
            assert ask(**{"If-None-Match": known}).status_code == 304
        assert ask(Host="elsewhere.test").status_code == 400
        assert ask(Authorization="Bearer wrong").status_code == 401
        assert "no-store" in ask(Authorization=f"Bearer {token}").headers["Cache-Control"]
    assert len(seen) == 3


def test_a_repeated_public_answer_goes_stale(testbed):
    def players():
        return call(testbed, "GET", "/leaderboards/daily").json()["players"]

    token = sign_up(testbed)
    call(testbed, "POST", "/daily/today/games", token)
    before = players()
    play_a_hole(testbed, token)
    time.sleep(1)  # A public board may be a second old, and no more.
    assert players() == before + 1
