import asyncio
import json
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import requests

from api.streams import Subscription
from ops.front import streams
from tests.ops.crowd import call
from tests.ops.testbed import bare_server
from tests.ops.watching import query, records
from tests.support.waiting import wait_for


class Viewer:
    def __init__(self, server):
        session = call(server, "POST", "/accounts").json()
        self.server, self.id, self.token = server, session["player"]["id"], session["token"]

    def ask(self, clock, address="192.0.2.1"):
        headers = {"Authorization": f"Bearer {self.token}", "X-Forwarded-For": address}
        url = f"{self.server.url}/api/v1/clocks/{clock}/events"
        return requests.get(url, headers=headers, stream=True, timeout=60)

    def watch(self, clock):
        """The data of each event, from a stream that is already open."""
        response = self.ask(clock)
        assert (response.status_code, response.headers["X-Accel-Buffering"]) == (200, "no")

        def events():
            with response:
                for line in response.iter_lines(None):
                    if line.startswith(b"data: "):
                        yield json.loads(line[6:])

        return events()


def new_clock(server):
    name = secrets.token_hex(4)
    query(server, f"INSERT INTO clocks (id) VALUES ('{name}')")
    return name


@pytest.fixture
def clock_id(testbed):
    name = new_clock(testbed)
    yield name
    query(testbed, "DELETE FROM clocks")


def test_each_viewer_gets_their_own_snapshot_at_once_and_after_a_change(testbed, clock_id):
    viewers = [Viewer(testbed), Viewer(testbed)]
    events = [viewer.watch(clock_id) for viewer in viewers]
    for ticks in range(3):
        assert [next(one) for one in events] == [{"ticks": ticks, "you": v.id} for v in viewers]
        query(testbed, "UPDATE clocks SET ticks = ticks + 1")
    query(testbed, "UPDATE clocks SET ticks = 9, last = 1")
    assert [list(one)[-1]["ticks"] for one in events] == [9, 9]
    assert [event["ticks"] for event in viewers[0].watch(clock_id)] == [9]


def test_what_is_watched_is_looked_at_when_its_deadline_passes(testbed, clock_id):
    events = Viewer(testbed).watch(clock_id)
    assert next(events)["ticks"] == 0
    query(testbed, f"UPDATE clocks SET due = {time.time() + 0.3}")
    assert next(events)["ticks"] == 1


@pytest.mark.parametrize("ticks", [13, 100], ids=["a failed batch", "a slow commit"])
def test_a_change_that_the_usual_tick_misses_still_arrives(testbed, clock_id, ticks):
    events = Viewer(testbed).watch(clock_id)
    for number in (1, ticks):
        next(events)
        query(testbed, f"UPDATE clocks SET ticks = {number}")
    assert next(events)["ticks"] == ticks


def test_a_stream_ends_when_its_viewer_may_no_longer_see_it_or_it_is_gone(testbed, clock_id):
    barred, other = Viewer(testbed), Viewer(testbed)
    first, second = barred.watch(clock_id), other.watch(clock_id)
    assert next(second)["ticks"] == 0
    query(testbed, f"UPDATE clocks SET ticks = 1, barred = '{barred.id}'")
    assert [event["ticks"] for event in first] == [0]
    assert barred.ask(clock_id).status_code == 404
    assert next(second)["ticks"] == 1
    query(testbed, "DELETE FROM clocks")
    assert list(second) == []


def test_a_quiet_stream_has_heartbeats_and_outlasts_a_failure_of_its_feed(testbed, clock_id):
    with Viewer(testbed).ask(clock_id) as response:
        lines = response.iter_lines(None)
        assert b": " in lines
        query(testbed, "ALTER TABLE clocks RENAME TO away")
        try:
            wait_for(lambda: "Streams are waiting" in testbed.log, "the feed to fail")
            query(testbed, "UPDATE away SET ticks = 7")
        finally:
            query(testbed, "ALTER TABLE away RENAME TO clocks")
        assert b"id: 7" in lines


def test_open_streams_are_limited_and_a_closed_one_gives_its_place_back(testbed, clock_id):
    ana, ben, cy = (Viewer(testbed) for _ in range(3))
    with ExitStack() as stack:

        def admitted(viewer, address):
            def attempt():
                return stack.enter_context(viewer.ask(clock_id, address))

            return wait_for(attempt, "a place")  # Another test's streams may still be closing.

        def refusal(viewer, address):
            response = viewer.ask(clock_id, address)
            assert int(response.headers["Retry-After"]) > 0
            return response.status_code, response.json()["detail"]

        first, _ = admitted(ana, "192.0.2.1"), admitted(ana, "192.0.2.1")
        assert refusal(ana, "192.0.2.2") == (429, "One player can have 2 streams open at once.")
        admitted(ben, "192.0.2.1")
        assert refusal(ben, "192.0.2.1") == (429, "One address can have 3 streams open at once.")
        admitted(ben, "192.0.2.2"), admitted(cy, "192.0.2.2")
        assert refusal(cy, "192.0.2.3")[0] == 503
        # Five streams hold none of the four threads.
        assert call(testbed, "GET", "/me", ana.token).ok
        first.close()
        admitted(ana, "192.0.2.1")


@pytest.mark.exhaustive
def test_sigterm_ends_the_streams_cleanly(tmp_path, postgres):
    with bare_server(tmp_path, DATABASE_URL=postgres.new_database()) as server:
        events = Viewer(server).watch(new_clock(server))
        next(events)
        query(server, "UPDATE clocks SET ticks = 1")
        assert next(events)["ticks"] == 1
        server.process.terminate()
        assert list(events) == []  # A stream that was cut off would raise.
        assert server.process.wait(60) == 0
    assert [record for record in records(server) if record["level"] != "INFO"] == []


def test_a_slow_client_skips_to_the_newest_event_and_a_stream_ends_of_old_age(monkeypatch):
    monkeypatch.setattr(streams, "LIFETIME_SECONDS", (0.05, 0.05))

    async def sent():
        stream = streams.Stream(Subscription("key", "viewer", "address", version=1))
        for version in (2, 3, 2):
            stream.offer(version, b"%d" % version)
        return [event async for event in stream.events(b"1") if event != streams.HEARTBEAT]

    with ThreadPoolExecutor(1) as thread:  # The browser tests leave a loop running on this one.
        assert thread.submit(asyncio.run, sent()).result() == [b"1", b"3"]
