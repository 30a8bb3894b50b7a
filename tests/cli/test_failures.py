"""What the client makes of servers that are absent, foreign or go away."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.cli.conftest import Device
from tests.cli.terminal import run_piped
from tests.engine.reference import BOARD_FILE
from tests.support.server import Server
from tests.support.waiting import free_port


def assert_fails_in_one_line(done, words):
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    assert words in done.stderr


def test_an_unreachable_server_gets_one_line(tmp_path):
    done = run_piped(tmp_path, "play", "--server", f"127.0.0.1:{free_port()}")
    assert_fails_in_one_line(done, "Cannot reach http://127.0.0.1:")


@pytest.mark.parametrize("address", ["", "ftp://127.0.0.1", "http://127.0.0.1:port", "http://[::1"])
def test_a_bad_address_gets_one_line(tmp_path, address):
    assert_fails_in_one_line(
        run_piped(tmp_path, "play", "--server", address), "not a server address"
    )


@pytest.mark.parametrize(
    ("status", "headers", "body", "words"),
    [
        (200, {}, b"<html>", "does not answer like a Daily Golf server"),
        (200, {}, b'{"modes": 1}', "does not answer like a Daily Golf server"),
        (502, {}, b"<html>", "answered 502 Bad Gateway"),
        (301, {"Location": "/elsewhere"}, b"", "redirects to /elsewhere"),
        (503, {}, rb'{"code": "unavailable", "detail": "Busy\n\u001b[2J"}', "Busy??[2J"),
    ],
)
def test_a_foreign_server_gets_one_line(tmp_path, status, headers, body, words):
    class Foreign(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Foreign) as foreign:
        threading.Thread(target=foreign.handle_request, daemon=True).start()
        done = run_piped(tmp_path, "play", "--server", f"127.0.0.1:{foreign.server_port}")
    assert_fails_in_one_line(done, words)


def test_an_unknown_mode_lists_the_servers_modes_and_makes_no_guest(device):
    assert_fails_in_one_line(device.pipe("--mode", "nope"), "daily, medal, easy")
    assert device.token_files == []


def test_options_that_do_not_fit_the_mode_are_refused(device):
    done = device.pipe("--mode", "easy", "--rules", "standard")
    assert done.returncode == 2
    assert "for --mode practice" in done.stderr


@pytest.mark.exhaustive
def test_play_goes_on_when_the_server_comes_back(tmp_path):
    with Server(tmp_path) as server:
        device = Device(tmp_path / "home", server.url)
        with device.play("--deal", BOARD_FILE) as terminal:
            terminal.expect("Q quit")
            server.stop()
            terminal.type("d")
            terminal.expect("Cannot reach", "[16 ]")
            server.start()
            terminal.type("d")
            terminal.expect("[15 ]")
