"""Who waits for a thread, for how long, and who is refused."""

import asyncio
import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import pytest
import requests

from api.errors import Unavailable
from ops.front.pacing import Pace
from ops.front.pools import Pool
from ops.front.refusals import LOGGED_EACH_SECOND
from tests.ops.crowd import any_line, call, sign_up
from tests.ops.watching import metric, readiness, records
from tests.support.api import at_once, problem
from tests.support.waiting import wait_for


def on_a_loop(coroutine):
    with ThreadPoolExecutor(1) as thread:  # The browser tests leave a loop running on this one.
        return thread.submit(asyncio.run, coroutine).result()


async def queued(pool, job, **options):
    task = asyncio.create_task(pool.run(job, **options))
    await asyncio.sleep(0)
    return task


def test_urgent_jobs_go_first_and_a_full_queue_refuses_at_once():
    async def order():
        pool, gate, done = Pool("test", threads=1, queue_length=2, wait_seconds=600), Event(), []
        jobs = [await queued(pool, gate.wait)]
        for name in ("a", "b", "Y", "Z"):
            jobs.append(await queued(pool, lambda n=name: done.append(n), urgent=name.isupper()))
        try:
            with pytest.raises(Unavailable):
                await pool.run(lambda: done.append("c"))
        finally:
            gate.set()
        await asyncio.gather(*jobs)
        return done

    assert on_a_loop(order()) == ["Y", "Z", "a", "b"]


def test_every_way_that_a_job_ends_gives_its_thread_back():
    async def last_answer():
        pool, gate = Pool("test", threads=1, queue_length=9, wait_seconds=0.01), Event()
        failing = await queued(pool, lambda: gate.wait() / 0)
        (await queued(pool, print)).cancel()
        try:
            with pytest.raises(Unavailable):
                await pool.run(print)
        finally:
            gate.set()
        with pytest.raises(ZeroDivisionError):
            await failing
        return await pool.run(lambda: "free")

    assert on_a_loop(last_answer()) == "free"


def test_a_pool_begins_with_four_threads_and_jobs_that_only_wait_come_to_use_them_all():
    pool, gate = Pool("test", threads=8, queue_length=9, wait_seconds=60), Event()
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


def test_threads_are_added_only_for_a_queue_and_are_shed_once_the_core_is_busy():
    pace = Pace(most=32)

    def threads_after(share, has_queue):
        for _ in range(40):
            pace.adjust(share, has_queue=has_queue)
        return pace.threads

    looks = [(0.9, True), (0.2, False), (0.2, True), (0.2, False), (0.9, True)]
    assert [threads_after(*look) for look in looks] == [4, 4, 32, 32, 4]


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
