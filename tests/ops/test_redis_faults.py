import signal
import time
from contextlib import contextmanager

import pytest
from redis import Redis

from api.breaker import REST_SECONDS
from tests.ops.crowd import Crowd, call, sign_up
from tests.ops.watching import metric, query, readiness
from tests.support.server import Server
from tests.support.waiting import wait_for

pytestmark = pytest.mark.exhaustive

THREADS = 4
EXPORTS = 3
LIMITS = {
    "GOLF_RATE_LIMITS": "on",
    "GOLF_RATE_SIGN_UP": "100000/hour",
    "GOLF_RATE_EXPORT": f"{EXPORTS}/day",
}


@contextmanager
def stopped(redis):
    redis.stop()
    yield
    redis.start()


@contextmanager
def hung(redis):
    redis.process.send_signal(signal.SIGSTOP)
    yield
    redis.process.send_signal(signal.SIGCONT)


def assert_all_features_work(server):
    token = sign_up(server)
    game = call(server, "POST", "/games", token, mode="easy").json()
    assert call(server, "POST", f"/games/{game['id']}/hint", token).json()["move"]
    exports = [call(server, "GET", "/me/export", token).status_code for _ in range(EXPORTS + 1)]
    assert exports == [200] * EXPORTS + [429]


def assert_redis_is_used_again(server, redis):
    wait_for(lambda: readiness(server).json()["redis"] == "ok", "Redis to be seen again")
    with Redis.from_url(redis.url) as client:
        wait_for(lambda: sign_up(server) and client.keys("LIMITS*"), "a shared rate limit")
    query(server, "DELETE FROM golf_pooleddeal")
    wait_for(lambda: metric(server, "golf_pooled_deals"), "beat and the worker to fill the pool")


def test_play_goes_on_while_redis_is_flushed_stopped_or_hung(tmp_path, stack, redis):
    with Server(tmp_path, **stack, **LIMITS) as server:
        wait_for(lambda: metric(server, "golf_pooled_deals"), "the worker to start")
        with Crowd(server, threads=THREADS) as crowd:
            with Redis.from_url(redis.url) as client:
                client.flushall()
                client.script_flush()
            crowd.plays_on()
            assert_all_features_work(server)

            for fault in (hung, stopped):
                wait_for(lambda: readiness(server).json()["redis"] == "ok", "Redis to be seen")
                before, started = metric(server, "golf_redis_failures_total"), time.monotonic()
                with fault(redis):
                    crowd.plays_on(60)
                    assert_all_features_work(server)
                    ready = readiness(server)
                    failures = metric(server, "golf_redis_failures_total") - before
                assert (ready.status_code, ready.json()["redis"]) == (200, "down")
                # Each of the 60 games was rate-limited. Only the calls under way when Redis
                # went waited for it, and then one after each rest.
                rests = (time.monotonic() - started) // REST_SECONDS
                assert 1 <= failures <= THREADS + 1 + rests

        assert not crowd.server_errors + crowd.unanswered + crowd.refusals
        crowd.verify()
        assert_redis_is_used_again(server, redis)


@pytest.mark.parametrize("fault", [stopped, hung])
def test_the_service_starts_and_stops_without_redis(tmp_path, stack, redis, fault):
    with fault(redis), Server(tmp_path, **stack, **LIMITS) as server:
        with Crowd(server) as crowd:
            assert_all_features_work(server)
        assert readiness(server).json() == {
            "status": "ok",
            "database": "ok",
            "redis": "down",
            "days_ahead": 1,
        }
        assert not crowd.server_errors + crowd.unanswered + crowd.refusals
        crowd.verify()

        wait_for(lambda: metric(server, "golf_pooled_deals"), "beat to fill the pool")
        server.process.terminate()
        assert server.process.wait(60) == 0
        wait_for(lambda: not server.processes(), "every process to end")
