"""Who waits for a thread, for how long, and who is refused."""

import asyncio
import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from queue import Queue
from threading import Event

import pytest
import requests

from api.errors import Unavailable
from api.throttling import PLAYER
from matches import uptime
from ops.front.pools import Pool
from ops.front.refusals import LOGGED_EACH_SECOND
from ops.front.sharing import Caller, Callers
from ops.front.uptime import confirm_for_ever
from tests.ops.crowd import any_line, call, play_a_hole, sign_up
from tests.ops.watching import metric, readiness, records
from tests.support.api import at_once, problem
from tests.support.server import Server
from tests.support.waiting import wait_for


def on_a_loop(coroutine):
    with ThreadPoolExecutor(1) as thread:  # The browser tests leave a loop running on this one.
        return thread.submit(asyncio.run, coroutine).result()


OFFICE = Caller("192.0.2.1", is_player=False)


async def queued(pool, job, caller=OFFICE, **options):
    task = asyncio.create_task(pool.run(job, caller, **options))
    await asyncio.sleep(0)
    return task


def served(arrivals, queue_length=100):
    """Each letter is a request of that player, and a capital is urgent. All wait for one thread."""

    async def order():
        pool = Pool("test", threads=1, queue_length=queue_length, wait_seconds=600)
        gate, done = Event(), []
        jobs = [await queued(pool, gate.wait)]
        for name in arrivals:
            player = Caller(name.lower(), is_player=True)
            jobs.append(await queued(pool, partial(done.append, name), player, urgent=name < "a"))
        gate.set()
        await asyncio.gather(*jobs, return_exceptions=True)
        return "".join(done)

    return on_a_loop(order())


def test_urgent_jobs_go_first_but_leave_every_fifth_turn_to_the_others():
    assert served("abQRSTUVWXYZ") == "QRSTaUVWXbYZ"


def test_a_player_with_many_requests_takes_turns_with_the_others_and_delays_no_score():
    assert served("FFFFFFFaabS") == "FSFFabFaFFF"


def test_nobody_can_fill_a_queue_alone_and_a_full_one_still_takes_a_score():
    assert served("ffffffffgggabcS", queue_length=8) == "Sfgabfgff"


def test_a_player_whose_requests_all_wait_leaves_the_other_threads_free():
    async def begun_and_others_answer():
        pool, gate, begun = Pool("test", threads=5, queue_length=99, wait_seconds=60), Event(), []
        ada = Caller("ada", is_player=True)
        jobs = [await queued(pool, lambda: (begun.append(1), gate.wait()), ada) for _ in range(40)]
        try:
            return await pool.run(lambda: "free", OFFICE), len(begun)
        finally:
            gate.set()
            await asyncio.gather(*jobs)

    assert on_a_loop(begun_and_others_answer()) == ("free", 4)


@pytest.mark.parametrize(
    ("busy", "shed", "is_an_outage"),
    [("ben", "ada", True), ("ada", "ada", False), ("ben", None, False)],
    ids=["a player", "one who took the threads", "an address"],
)
def test_shedding_a_blameless_players_line_counts_as_an_outage(
    monkeypatch, busy, shed, is_an_outage
):
    told = Queue()
    monkeypatch.setattr(uptime, "confirm", lambda was_away: told.put(was_away))
    monkeypatch.setattr(uptime, "CONFIRM_EVERY", timedelta(0))

    async def next_report():
        pool, gate = Pool("test", threads=4, queue_length=9, wait_seconds=0.01), Event()
        confirming = asyncio.create_task(confirm_for_ever(pool))
        await asyncio.to_thread(told.get)  # A process that has just started was away.
        jobs = [await queued(pool, gate.wait, Caller(busy, is_player=True)) for _ in range(4)]
        try:
            with pytest.raises(Unavailable):
                await pool.run(print, Caller(shed, is_player=True) if shed else OFFICE, urgent=True)
            return any([await asyncio.to_thread(told.get) for _ in range(told.qsize() + 2)])
        finally:
            gate.set()
            confirming.cancel()
            await asyncio.gather(*jobs)

    assert on_a_loop(next_report()) == is_an_outage


def test_all_of_a_players_tokens_are_one_caller_and_an_invented_one_is_its_address():
    def request(token):
        return {"REMOTE_ADDR": OFFICE.name, "HTTP_AUTHORIZATION": f"Bearer {token}"}

    callers = Callers()
    for answered in (request(1) | {PLAYER: "ada"}, request(2) | {PLAYER: "ada"}, request(3)):
        callers.learn_from(answered)
    assert [callers.of(request(token)).name for token in (1, 2, 3)] == ["ada", "ada", OFFICE.name]


def test_every_way_that_a_job_ends_gives_its_thread_back():
    async def last_answer():
        pool, gate = Pool("test", threads=1, queue_length=9, wait_seconds=0.01), Event()
        failing = await queued(pool, lambda: gate.wait() / 0)
        (await queued(pool, print)).cancel()
        try:
            with pytest.raises(Unavailable):
                await pool.run(print, OFFICE)
        finally:
            gate.set()
        with pytest.raises(ZeroDivisionError):
            await failing
        return await pool.run(lambda: "free", OFFICE)

    assert on_a_loop(last_answer()) == "free"


def test_a_pool_begins_with_four_threads_and_jobs_that_only_wait_come_to_use_them_all():
    pool, gate = Pool("test", threads=8, queue_length=99, wait_seconds=60), Event()
    begun = []

    async def at_first_and_at_last():
        jobs = [await queued(pool, lambda: (begun.append(1), gate.wait())) for _ in range(10)]
        try:
            at_first = wait_for(lambda: len(begun) >= 4 and len(begun), "four jobs to begin")
            await asyncio.to_thread(wait_for, lambda: len(begun) >= 8, "eight jobs to begin")
            await asyncio.sleep(0.2)
            return at_first, len(begun)
        finally:
            gate.set()
            await asyncio.gather(*jobs)

    at_first, at_last = on_a_loop(at_first_and_at_last())
    assert (at_first < 8, at_last, len(begun)) == (True, 8, 10)


@contextmanager
def every_thread_busy(testbed):
    names = [secrets.token_hex(4) for _ in range(4)]
    marks = [testbed.folder / f"waiting-{name}" for name in names]
    with ThreadPoolExecutor(4) as threads:
        for name in names:
            threads.submit(call, testbed, "GET", f"/wait/{name}")
        try:
            wait_for(lambda: all(mark.exists() for mark in marks), "the threads to be taken")
            yield
        finally:
            for mark in marks:
                mark.unlink(missing_ok=True)


def test_with_every_thread_busy_play_is_shed_and_health_checks_sign_ins_and_hints_go_on(testbed):
    account = {"username": "ada", "password": "fairway-bunker-9"}
    token = sign_up(testbed, **account)
    game = call(testbed, "POST", "/games", token, mode="practice", shuffle="plain").json()
    score = f"/games/{game['id']}/score"
    assert call(testbed, "POST", f"/games/{game['id']}/hint", token).ok

    with every_thread_busy(testbed):
        refused = call(testbed, "POST", score, token, moves=any_line(game))
        assert requests.get(f"{testbed.url}/healthz", timeout=60).ok
        assert readiness(testbed).ok
        assert call(testbed, "POST", "/tokens", **account).ok
        assert call(testbed, "POST", f"/games/{game['id']}/hint", token).ok
        route = "/api/v1/games/<uuid:id>/score"
        assert metric(testbed, "golf_requests_total", route=route, status="503") == 1
        page = requests.get(testbed.url, headers={"Accept": "text/html"}, timeout=60)

    assert (page.status_code, "Load the page again" in page.text) == (503, True)
    assert problem(refused) == (503, "unavailable")
    assert int(refused.headers["Retry-After"]) > 0
    assert refused.headers["Access-Control-Allow-Origin"] == "*"
    [line] = [r for r in records(testbed) if r.get("request_id") == refused.headers["X-Request-ID"]]
    assert (line["route"], line["status"]) == (route, 503)
    # It changed nothing, so the same submission is still the first.
    assert call(testbed, "POST", score, token, moves=any_line(game)).status_code == 201


def test_a_flood_of_refusals_is_counted_in_full_and_logged_in_short(testbed):
    def counted():
        return metric(testbed, "golf_requests_total", route="/api/v1/me", status="503") or 0

    def logged():
        lines = records(testbed)[earlier_lines:]
        singly = sum(line.get("status") == 503 for line in lines)
        sums = [re.match(r"Refused (\d+) more", line["message"]) for line in lines]
        return singly, sum(int(found[1]) for found in sums if found)

    earlier_lines, earlier_count = len(records(testbed)), counted()
    with every_thread_busy(testbed), ThreadPoolExecutor(100) as crowd:
        refused = list(crowd.map(lambda _: call(testbed, "GET", "/me"), range(100)))

    assert {problem(answer) for answer in refused} == {(503, "unavailable")}
    assert len({answer.headers["X-Request-ID"] for answer in refused}) == 100
    assert counted() - earlier_count == 100
    wait_for(lambda: sum(logged()) == 100, "every refusal to be accounted for")
    assert LOGGED_EACH_SECOND <= logged()[0] < 100


def test_more_clients_than_there_are_coaching_threads_all_get_their_hints(server):
    token = sign_up(server)
    game = call(server, "POST", "/daily/today/games", token).json()

    def ask():
        return call(server, "POST", f"/games/{game['id']}/hint", token).status_code

    assert set(at_once(*[ask] * 64)) == {200}


@pytest.mark.exhaustive
def test_a_guest_who_saves_on_a_hundred_connections_shuts_nobody_out(tmp_path, database):
    with Server(tmp_path, **database) as server, ThreadPoolExecutor(100) as connections:
        token, done, saves = sign_up(server), Event(), []
        game = call(server, "POST", "/daily/today/games", token).json()

        def keep_saving():
            while not done.is_set():
                saves.append(call(server, "PUT", f"/games/{game['id']}/moves", token, moves="D"))

        for _ in range(100):
            connections.submit(keep_saving)
        try:
            wait_for(lambda: len(saves) > 100, "the saves to flow")
            for _ in range(3):
                assert play_a_hole(server, sign_up(server))["standing"]
        finally:
            done.set()
    assert saves[0].ok
