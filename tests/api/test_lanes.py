import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Event, Semaphore

import pytest
import requests
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from django.db.backends.signals import connection_created
from django.http import HttpResponse

from api.lanes import Lanes
from tests.factories import GameFactory
from tests.support.api import at_once, ok, problem
from tests.support.deals import CLEAR
from tests.support.waiting import wait_for


@pytest.fixture
def lanes(transactional_db, monkeypatch):
    # Or the lanes' threads would keep the test database open.
    monkeypatch.setitem(connection.settings_dict, "CONN_MAX_AGE", 0)
    lanes = Lanes(WSGIHandler())
    with lanes.play, lanes.coaching:
        yield lanes


@pytest.fixture
def game(api):
    return GameFactory(player=api.player, moves=CLEAR[:-1])


@pytest.fixture
def call(lanes, rf, api, game):
    """`call("POST", "hint")` asks about the game through the lanes, which Django's client skips."""

    def call(method, route, **body):
        path, token = f"/api/v1/games/{game.pk}/{route}", {"Authorization": f"Bearer {api.token}"}
        request = rf.generic(method, path, json.dumps(body), "application/json", headers=token)
        head = []
        content = b"".join(lanes(request.environ, lambda *started: head.extend(started)))
        response = HttpResponse(content, status=int(head[0][:3]), headers=head[1])
        response.json = lambda: json.loads(content)
        return response

    return call


@contextmanager
def occupied(lane):
    done = Event()
    for _ in range(lane._max_workers):
        lane.submit(done.wait)
    try:
        yield
    finally:
        done.set()


@pytest.mark.parametrize(("places", "patience"), [(0, 600), (1, 0)], ids=["no place", "no turn"])
def test_a_full_coaching_lane_refuses_hints_and_reviews_before_any_query_and_play_goes_on(
    lanes, call, monkeypatch, places, patience
):
    lanes.coaching_queue = Semaphore(places)
    monkeypatch.setattr(settings, "SOLVER_PATIENCE_SECONDS", patience)
    connected = Event()

    def note(**kwargs):
        connected.set()

    connection_created.connect(note)  # Weakly, so for this test alone.
    with occupied(lanes.coaching):
        for refusal in call("POST", "hint"), call("POST", "hint/"), call("GET", "review"):
            assert problem(refusal) == (503, "unavailable")
            assert refusal["Retry-After"]
        assert not connected.is_set()
        assert ok(call("POST", "score", moves=CLEAR))["result"]["cleared"]
        assert connected.is_set()


def test_a_hint_waits_for_its_turn(lanes, call):
    with ThreadPoolExecutor(1) as thread, occupied(lanes.coaching):
        asking = thread.submit(call, "POST", "hint")
        wait_for(lambda: lanes.coaching_queue._value < settings.COACHING_QUEUE, "it to queue")
        assert not asking.done()
    assert ok(asking.result())["move"] == CLEAR[-1]


def test_every_way_that_a_request_ends_gives_its_place_back(lanes, call, monkeypatch):
    lanes.coaching_queue = Semaphore(1)
    ok(call("POST", "hint"))
    assert problem(call("GET", "review")) == (409, "sealed")
    monkeypatch.setattr("golf.coaching.hints.hint_for", lambda game: 1 / 0)
    assert problem(call("POST", "hint")) == (500, "server_error")
    assert lanes.coaching_queue.acquire(blocking=False)


@pytest.fixture
def ask_hint(server):
    api = f"{server.url}/api/v1"
    headers = {"Authorization": f"Bearer {requests.post(f'{api}/accounts').json()['token']}"}
    game = requests.post(f"{api}/daily/today/games", headers=headers).json()

    def ask():
        return requests.post(f"{api}/games/{game['id']}/hint", headers=headers).status_code

    ask.head = (
        f"POST /api/v1/games/{game['id']}/hint HTTP/1.1\r\nHost: localhost\r\n"
        f"Authorization: {headers['Authorization']}\r\nContent-Length: 2\r\n\r\n"
    ).encode()
    return ask


def test_more_clients_than_a_web_process_has_places_all_get_their_hints(ask_hint):
    assert set(at_once(*[ask_hint] * 64)) == {200}


def test_clients_that_are_slow_to_send_do_not_hold_up_other_hints(server, ask_hint):
    with ExitStack() as stack:
        address = "127.0.0.1", server.port
        slow = [stack.enter_context(socket.create_connection(address, 60)) for _ in range(4)]
        for client in slow:
            client.sendall(ask_hint.head + b"{")
        assert [ask_hint() for _ in range(3)] == [200] * 3
        for client in slow:
            client.sendall(b"}")
            assert client.recv(12) == b"HTTP/1.1 200"


def test_a_client_that_hangs_up_halfway_through_its_body_is_no_error(server, ask_hint):
    logged = len(server.log)
    with socket.create_connection(("127.0.0.1", server.port), 60) as client:
        client.sendall(ask_hint.head + b"{")
        assert ask_hint() == 200
    wait_for(lambda: server.log[logged:].count("/hint") == 2, "the broken request to be logged")
    assert "ERROR" not in server.log[logged:]
