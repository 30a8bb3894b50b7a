import pytest

from tests.ops.crowd import Crowd
from tests.ops.watching import METRICS_TOKEN, metric, query, readiness
from tests.support.server import Server
from tests.support.services import Postgres
from tests.support.waiting import wait_for


@pytest.mark.usefixtures("_services_installed")
@pytest.mark.exhaustive
def test_a_restart_of_postgres_is_a_503_and_then_over(tmp_path):
    with (
        Postgres() as postgres,
        Server(tmp_path, DATABASE_URL=postgres.url(), GOLF_METRICS_TOKEN=METRICS_TOKEN) as server,
    ):
        # With no Redis, beat fills the pool itself, over a connection that is about to break.
        wait_for(lambda: metric(server, "golf_pooled_deals") == 9, "the pool to fill")
        ours = {process.pid for process in server.processes()}
        with Crowd(server) as crowd:
            postgres.stop()
            wait_for(lambda: len(crowd.server_errors) >= 8, "requests to be refused")
            ready = readiness(server)
            assert (ready.status_code, ready.json()["database"]) == (503, "down")
            assert metric(server, "golf_database_up") == 0
            postgres.start()
            crowd.plays_on(30)

        for response in crowd.server_errors:
            assert (response.status_code, response.json()["code"]) == (503, "unavailable")
            assert int(response.headers["Retry-After"]) > 0
        assert not crowd.unanswered + crowd.refusals
        assert readiness(server).ok
        crowd.verify()

        # With no players, a restart is not even noticed.
        postgres.stop()
        postgres.start()
        assert [readiness(server).status_code for _ in range(2)] == [200, 200]

        query(server, "DELETE FROM golf_pooleddeal")
        wait_for(lambda: metric(server, "golf_pooled_deals"), "beat to reconnect")
        assert {process.pid for process in server.processes()} == ours
