import pytest

from tests.ops.crowd import Crowd, call
from tests.ops.watching import child, query, scores_held_up, waiting_for_locks
from tests.support.server import Server
from tests.support.waiting import wait_for

pytestmark = pytest.mark.exhaustive


def test_a_submission_retried_after_sigkill_counts_once(tmp_path, database):
    with Server(tmp_path, **database) as server:
        with Crowd(server) as crowd:
            [worker] = child(server, "web").children()
            worker.kill()
            crowd.plays_on()

            with scores_held_up(server):
                if database:
                    wait_for(lambda: waiting_for_locks(server), "a half-written submission")
                server.kill()
            server.start()
            crowd.plays_on()

            server.kill()
            server.start()
            crowd.plays_on()

        assert crowd.unanswered
        assert not crowd.server_errors
        assert not crowd.refusals
        # As if every answer had been lost on its way.
        for golfer in crowd.golfers:
            for game in golfer.scored:
                path = f"/games/{game['id']}/score"
                again = call(server, "POST", path, golfer.token, moves=game["moves"])
                assert (again.status_code, again.json()["result"]) == (200, game["result"])
        finished = query(server, "SELECT count(*) FROM golf_game WHERE score IS NOT NULL")
        assert finished == [(crowd.scores,)]
        crowd.verify()
