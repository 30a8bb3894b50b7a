from contextlib import ExitStack
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.ops.crowd import Crowd, call, play_a_hole, sign_up
from tests.ops.watching import (
    complaint,
    connect,
    golf,
    query,
    readiness,
    records,
    running,
    waiting_for_locks,
)
from tests.support.server import Server
from tests.support.waiting import wait_for

DEAL_WEEKS_AGO = """
import datetime, time_machine
from daily.schedule import deal_ahead
with time_machine.travel(datetime.timedelta(days=-40)):
    deal_ahead()
"""


@pytest.mark.exhaustive
def test_two_real_beats_fill_an_empty_database_with_no_duplicate(tmp_path, stack):
    server = Server(tmp_path, "web", **stack, GOLF_DAYS_AHEAD=14)
    server.manage("migrate")
    with server, ExitStack() as processes:
        assert readiness(server).json()["days_ahead"] == 0
        # No hole can be stored until both are trying to store the same one.
        with connect(server) as connection:
            connection.execute("BEGIN; LOCK golf_hole IN SHARE MODE")
            for _ in range(2):
                processes.enter_context(running(server, "beat"))
            wait_for(lambda: waiting_for_locks(server) == 2, "both to deal")
        wait_for(lambda: readiness(server).json()["days_ahead"] == 14, "14 days to be dealt")
        wait_for(lambda: query(server, "SELECT 1 FROM golf_pooleddeal"), "the pool to fill")
        processes.close()

        for mode in ("daily", "medal"):
            numbers = f"SELECT number FROM golf_hole WHERE mode = '{mode}' ORDER BY date"
            assert [number for (number,) in query(server, numbers)] == list(range(1, 16))
        assert "No differences" in server.manage("audit")
    assert [record for record in records(server) if record["level"] != "INFO"] == []


@pytest.mark.exhaustive
def test_todays_hole_is_served_after_weeks_with_no_worker_or_beat(tmp_path, stack):
    server = Server(tmp_path, "web", workers=2, **stack)
    server.manage("migrate")
    server.shell(DEAL_WEEKS_AGO)
    with server:
        ready = readiness(server)
        assert (ready.status_code, ready.json()["days_ahead"]) == (200, 0)
        today = datetime.now(ZoneInfo(stack["GOLF_TIME_ZONE"])).date()
        with Crowd(server) as crowd:
            hole = call(server, "GET", "/daily/today").json()
            play_a_hole(server, sign_up(server), "/games", mode="hard")

        assert hole["date"] == str(today)
        assert hole["number"] >= 41
        assert not crowd.server_errors + crowd.unanswered + crowd.refusals
        crowd.verify()


def test_a_worker_says_that_it_needs_redis(tmp_path):
    assert "REDIS_URL" in complaint(golf(tmp_path, "worker"))
