from tests.support.api import ok
from tests.support.deals import CLEAR


def test_a_public_answer_is_not_kept_for_as_long_as_the_clock_steps_back(
    hole, api, stranger, clock
):
    assert ok(stranger.get("/leaderboards/daily"))["players"] == 0
    clock.shift(-3600)
    api.play(CLEAR)
    assert ok(stranger.get("/leaderboards/daily"))["players"] == 1
