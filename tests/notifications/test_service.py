"""The outbox in the real service's processes."""

import pytest

from tests.notifications.receiver import Receiver
from tests.support.server import Server
from tests.support.waiting import wait_for
from tests.web.course import Member

pytestmark = pytest.mark.exhaustive


@pytest.mark.parametrize("with_redis", [False, pytest.param(True, marks=pytest.mark.exhaustive)])
def test_a_waiting_message_survives_a_crash_and_the_loss_of_redis(tmp_path, request, with_redis):
    settings = {"GOLF_WEBHOOK_NETWORKS": "127.0.0.1/32", "GOLF_POOL_SIZE": 0}
    if with_redis:
        redis = request.getfixturevalue("redis")
        settings["REDIS_URL"] = redis.url
        settings["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    with Receiver() as receiver, Server(tmp_path, **settings) as server:
        receiver.answers(503)
        owner = Member(server)
        path = f"/clubs/{owner.post('/clubs', name='Owls')['id']}/webhooks"
        owner.post(f"{path}/{owner.post(path, url=receiver.url, format='slack')['id']}/test")

        def last_delivery():
            return owner.get(path)["results"][0]["last_delivery"]

        assert wait_for(last_delivery, "the first attempt")["status"] == 503
        server.kill()
        if with_redis:
            redis.stop()
            redis.start()
        receiver.answers(200)
        server.start()
        wait_for(lambda: last_delivery()["ok"], "the retry")
        assert receiver.posts[0].headers["webhook-id"] == receiver.posts[-1].headers["webhook-id"]
        assert "/hook" not in server.log
