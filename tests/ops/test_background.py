import signal
from contextlib import ExitStack, suppress
from urllib.parse import quote

import psutil
import pytest
from celery import Celery
from redis import Redis

from golf.coaching import analyses
from ops import tasks
from tests.ops.backlog import ANALYSED, CLAIMED, QUEUE_ALL, WRITE_GAMES
from tests.ops.testbed import SETTINGS
from tests.ops.watching import query, running
from tests.support.server import Server
from tests.support.waiting import wait_for

PASSWORD = "tee,time;at/ten"


def runs(folder, task):
    return len((folder / task).read_text()) if (folder / task).exists() else 0


@pytest.mark.exhaustive
def test_a_slow_task_delays_only_itself(tmp_path):
    server = Server(tmp_path, **SETTINGS)
    with running(server, "beat"), ExitStack() as at_the_end:
        at_the_end.callback((tmp_path / "go-on").touch)
        wait_for(lambda: runs(tmp_path, "slow"), "the slow task to start")
        target = runs(tmp_path, "quick") + 2
        wait_for(lambda: runs(tmp_path, "quick") >= target, "the quick task to go on")
        assert runs(tmp_path, "slow") == 1
        (tmp_path / "go-on").touch()
        wait_for(lambda: runs(tmp_path, "slow") > 1, "the slow task to run again")
    assert "A failure stops no later run" in server.log


def test_steps_take_turns_behind_waiting_players_and_outlast_a_fault(monkeypatch):
    done, left = [], {"waiting": 2, "proof": 3, "backlog": 1}

    def step(name):
        def take():
            if left[name]:
                left[name] -= 1
                done.append(name)
                left["waiting"] += name == "backlog"
                return True
            return False

        return take

    monkeypatch.setattr(analyses, "analyse_asked_for", step("waiting"))
    monkeypatch.setattr(tasks, "STEPS", [step("proof"), lambda: 1 / 0, step("backlog")])
    tasks.work_on_backlog()
    assert done == ["waiting", "waiting", "proof", "backlog", "waiting", "proof", "proof"]


@pytest.mark.exhaustive
def test_every_worker_takes_the_backlog_from_beat_which_finishes_it_when_they_and_redis_die(
    tmp_path, postgres, redis
):
    """The Redis has an awkward password, and another program's Celery uses it too."""
    address = f"redis://:{quote(PASSWORD, safe='')}@127.0.0.1:{redis.port}"
    with Redis.from_url(redis.url) as client:
        client.config_set("requirepass", PASSWORD)
    with Celery(broker=f"{address}/3", set_as_current=False) as stranger:
        stranger.send_task("their.task")
    url = f"{address.replace('%2C', ',').replace('%3B', ';')}?db=3&health_check_interval=30"
    server = Server(
        tmp_path, DATABASE_URL=postgres.new_database(), REDIS_URL=url, GOLF_POOL_SIZE=100_000
    )
    server.manage("migrate")
    server.shell(WRITE_GAMES.format(games=6))

    def is_solving(process):
        children = psutil.Process(process.pid).children()
        with suppress(psutil.NoSuchProcess):  # One has just ended.
            return any("spawn_main" in str(child.cmdline()) for child in children)
        return False

    with running(server, "beat") as beat, ExitStack() as stack:
        wait_for(lambda: is_solving(beat), "beat to stand in")
        workers = [stack.enter_context(running(server, "worker")) for _ in range(2)]
        wait_for(lambda: all(map(is_solving, workers)), "both workers to work")
        wait_for(lambda: not is_solving(beat), "beat to leave it to them")
        with Redis.from_url(url) as client:
            assert client.llen("celery") == 1

        def kill_them_in_the_middle_of_a_game():
            for worker in workers:
                worker.send_signal(signal.SIGSTOP)
            is_claimed = bool(query(server, CLAIMED))
            for worker in workers:
                worker.send_signal(signal.SIGKILL if is_claimed else signal.SIGCONT)
            return is_claimed

        query(server, QUEUE_ALL)
        wait_for(kill_them_in_the_middle_of_a_game, "a worker to take a game")
        redis.process.kill()
        query(server, "UPDATE golf_analysis SET claimed_at = claimed_at - interval '30 seconds'")
        wait_for(lambda: is_solving(beat), "beat to stand in again")
        query(server, "DELETE FROM golf_pooleddeal")
        wait_for(lambda: len(query(server, "SELECT 1 FROM golf_pooleddeal")) > 2, "more deals")
        wait_for(lambda: len(query(server, ANALYSED)) == 6, "every game to be analysed")
        assert beat.poll() is None
