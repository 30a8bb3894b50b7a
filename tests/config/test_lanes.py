import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Semaphore

import pytest
import requests

from config import lanes
from golf import solving
from tests.factories import GameFactory
from tests.support.api import at_once, ok, problem
from tests.support.deals import CLEAR
from tests.support.waiting import wait_for


@pytest.mark.parametrize("full", ["coaching", "coaching_queue"])
def test_a_full_coaching_lane_refuses_hints_and_reviews_before_any_query_and_play_goes_on(
    api, monkeypatch, django_assert_num_queries, full
):
    monkeypatch.setattr(lanes, full, Semaphore(0))
    monkeypatch.setattr(solving, "PATIENCE_SECONDS", 0)
    game = GameFactory(player=api.player)
    with django_assert_num_queries(0):
        refusals = api.post(f"/games/{game.pk}/hint"), api.get(f"/games/{game.pk}/review")
    for refusal in refusals:
        assert problem(refusal) == (503, "unavailable")
        assert refusal["Retry-After"]
    assert ok(api.submit({"id": game.pk}, CLEAR))["result"]["cleared"]


def test_a_hint_waits_for_its_turn(transactional_db, api, monkeypatch):
    monkeypatch.setattr(lanes, "coaching", Semaphore(0))
    game = GameFactory(player=api.player, moves=CLEAR[:-1])
    with ThreadPoolExecutor(1) as thread:
        asking = thread.submit(at_once, lambda: api.post(f"/games/{game.pk}/hint"))
        wait_for(lambda: lanes.coaching._cond._waiters, "the hint to queue")
        lanes.coaching.release()
        assert ok(asking.result()[0])["move"] == CLEAR[-1]


def test_every_way_that_a_request_ends_gives_its_place_back(api, monkeypatch):
    places = {name: Semaphore(1) for name in ("play", "coaching", "coaching_queue")}
    for name, semaphore in places.items():
        monkeypatch.setattr(lanes, name, semaphore)
    path = f"/games/{GameFactory(player=api.player).pk}"
    ok(api.get(path))
    ok(api.post(f"{path}/hint"))
    assert problem(api.get(f"{path}/review")) == (409, "sealed")
    monkeypatch.setattr("golf.coaching.hint_for", lambda game: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        api.post(f"{path}/hint")
    assert all(semaphore.acquire(blocking=False) for semaphore in places.values())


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
