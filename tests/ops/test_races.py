import time
from concurrent.futures import ThreadPoolExecutor
from uuid import UUID

import pytest

from tests.ops.crowd import Crowd, call
from tests.ops.watching import query
from tests.support.server import Server

pytestmark = pytest.mark.exhaustive

# The newest players are the ones in the middle of their games.
MODERATE = """
import contextlib, time
from api.errors import PlayerGone
from profiles.banning import set_banned
for turn in range(40):
    player = Player.objects.filter(banned=False).order_by("-joined_at")[turn % 3]
    with contextlib.suppress(PlayerGone):
        set_banned(player, True)
        if turn % 2:
            set_banned(player, False)
    time.sleep(0.1)
"""


def test_submissions_to_two_web_processes_race_bans_and_deletions(tmp_path, database):
    first, second = Server(tmp_path, **database), Server(tmp_path, "web", **database)
    deleted = set()
    with first, second:
        with Crowd(first, second, threads=6) as crowd, ThreadPoolExecutor(1) as thread:
            moderating = thread.submit(first.shell, MODERATE)
            while not moderating.done() or len(deleted) < 10:
                golfer = crowd.golfers[-3]
                status = call(second, "DELETE", "/me", golfer.token).status_code
                assert status in (204, 401, 403)
                if status == 204:
                    deleted.add(golfer.id)
                time.sleep(0.2)
            moderating.result()
            crowd.plays_on()

        # PostgreSQL ends a deadlock by failing one of its requests, and SQLite by a time-out.
        assert not crowd.server_errors + crowd.unanswered
        assert {401, 403} <= set(crowd.refusals)
        rows = query(first, "SELECT id FROM accounts_player WHERE banned")
        banned = {str(UUID(str(player))) for (player,) in rows}
        assert banned
        crowd.verify(gone=deleted | banned)
