from contextlib import ExitStack
from urllib.parse import quote

import pytest
from celery import Celery
from redis import Redis

from ops.processes import scheduling
from tests.ops.testbed import SETTINGS
from tests.ops.watching import running
from tests.support.server import Server
from tests.support.waiting import wait_for

PASSWORD = "tee,time;at/ten"


def runs(folder, task):
    return len((folder / task).read_text()) if (folder / task).exists() else 0


def assert_the_slow_task_delays_only_itself(folder, roles, **settings):
    server = Server(folder, **SETTINGS, **settings)
    with ExitStack() as processes:
        for role in roles:
            processes.enter_context(running(server, role))
        processes.callback((folder / "go-on").touch)
        wait_for(lambda: runs(folder, "slow"), "the slow task to start")
        target = runs(folder, "quick") + 4  # More runs than a worker has threads.
        wait_for(lambda: runs(folder, "quick") >= target, "the quick task to go on")
        assert runs(folder, "slow") == 1
        (folder / "go-on").touch()
        wait_for(lambda: runs(folder, "slow") > 1, "the slow task to run again")
    assert "A failure stops no later run" in server.log


@pytest.mark.exhaustive
def test_with_no_redis_a_slow_task_delays_only_itself(tmp_path):
    assert_the_slow_task_delays_only_itself(tmp_path, ["beat"])


@pytest.mark.exhaustive
def test_a_worker_does_the_same_on_a_redis_that_another_program_shares(tmp_path, redis):
    address = f"redis://:{quote(PASSWORD, safe='')}@127.0.0.1:{redis.port}"
    with Redis.from_url(redis.url) as client:
        client.config_set("requirepass", PASSWORD)
    with Celery(broker=f"{address}/3", set_as_current=False) as stranger:
        stranger.send_task("their.task")

    url = f"{address.replace('%2C', ',').replace('%3B', ';')}?db=3&health_check_interval=30"
    assert_the_slow_task_delays_only_itself(tmp_path, ["worker", "beat"], REDIS_URL=url)

    with Redis.from_url(url) as client:
        assert client.llen("celery") == 1
        assert client.keys("golf:*")


def test_beat_stops_adding_to_a_long_queue(redis, monkeypatch):
    monkeypatch.setattr(scheduling, "LONGEST_QUEUE", 3)
    with Celery(set_as_current=False) as app, Redis.from_url(redis.url) as client:
        app.conf.update(broker_url=redis.url, beat_schedule={"one": {"task": "t", "schedule": 1}})
        beat = scheduling.SendingScheduler(app)
        for _ in range(5):
            beat.apply_entry(beat.schedule["one"], beat.producer)
        assert client.llen("celery") == 3
