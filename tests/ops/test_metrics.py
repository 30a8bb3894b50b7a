import pytest
import requests

from tests.ops.crowd import call, play_a_hole, sign_up
from tests.ops.watching import METRICS_TOKEN, child, metric, scrape
from tests.support.environment import zone_at_noon
from tests.support.server import Server
from tests.support.waiting import wait_for


def test_there_are_no_metrics_without_a_token_set(client):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


def test_metrics_are_refused_without_the_token(client, settings, db):
    settings.GOLF_METRICS_TOKEN = METRICS_TOKEN

    def status(header):
        return client.get("/metrics", headers={"Authorization": header}).status_code

    assert [status(header) for header in ("", "Bearer wrong", "Bearer é")] == [401] * 3
    assert status(f"Bearer {METRICS_TOKEN}") == 200


@pytest.mark.exhaustive
def test_counts_add_up_over_workers_and_outlive_them(tmp_path):
    def scores():
        route = "/api/v1/games/<uuid:id>/score"
        counted = metric(server, "golf_requests_total", route=route, method="POST", status="201")
        assert metric(server, "golf_request_seconds_count", route=route) == counted
        return counted

    with Server(
        tmp_path,
        workers=2,
        GOLF_METRICS_TOKEN=METRICS_TOKEN,
        TMPDIR=tmp_path,
        GOLF_TIME_ZONE=zone_at_noon(),
    ) as server:
        web = child(server, "web")

        def both_listen():
            return all(worker.net_connections("tcp") for worker in web.children())

        wait_for(both_listen, "both workers to listen")
        token = sign_up(server)
        for _ in range(20):  # Each on a new connection, which either worker may take.
            play_a_hole(server, token)
        assert [scores() for _ in range(8)] == [20] * 8

        victim = web.children()[0]
        victim.kill()
        wait_for(lambda: not victim.is_running(), "the worker to end")
        assert scores() == 20

        for number in range(5):
            call(server, "GET", f"/made-up-{number}")
            requests.request(f"MADEUP{number}", f"{server.url}/api/v1/modes", timeout=60)
        assert metric(server, "golf_requests_total", route="other", status="404") == 5
        assert metric(server, "golf_requests_total", method="other") == 5
        assert "made" not in str(scrape(server)).lower()
        assert metric(server, "golf_days_ahead") == 1
        assert list(tmp_path.glob("golf-metrics-*"))
    assert not list(tmp_path.glob("golf-metrics-*"))
