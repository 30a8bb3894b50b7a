"""Matches on real servers: push between processes, and failures in mid-match."""

import ast
import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.factories import PASSWORD
from tests.matches.remote import Remote, begin, play_turn, see_turn
from tests.ops.test_https import SETTINGS, nginx
from tests.support.server import Server
from tests.support.services import Postgres
from tests.support.waiting import wait_for

MANUAL = (Path(__file__).parents[2] / "docs/clients/matches.md").read_text()
NAMES = "Waiting_Ana", "Waiting_Ben"


def test_the_manuals_client_plays_a_match(server):
    client = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    script = client.replace("http://127.0.0.1:8000", server.url)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=200)
    assert done.returncode == 0, done.stderr.decode()
    you, bot = ast.literal_eval(done.stdout.decode())
    # Both play the leftmost card, so they tie.
    assert (you, bot) == (("you", bot[1], 1), ("novice", you[1], 1))


def test_the_clock_and_the_pro_move_a_match_on_with_no_request(server):
    player = Remote(server.url)
    match = player.call("POST", "/matches", seconds=5, bots=["pro"])
    player.watch(player.call("POST", f"/matches/{match['id']}/start"))
    seen = player.until(lambda seen: seen["turned"] > 0)
    assert (seen["game"]["moves"][0], seen["players"][1]["ready"]) == ("D", True)
    player.send("DELETE", f"{player.path}/players/me")
    assert player.until(lambda seen: seen["status"] == "finished")["players"][1]["place"] == 1


@pytest.mark.exhaustive
def test_a_stream_follows_its_waiting_player_into_a_rivals_match(server):
    ana, ben = players = [Remote(server.url, username=name, password=PASSWORD) for name in NAMES]
    server.shell(
        f"import sys; sys.path.append({str(Path(__file__).parents[2])!r}); "
        "from tests.matches.players import rate; "
        f"rate(Player.objects.get(username={NAMES[0]!r}), 1750)"
    )
    for player in players:
        player.watch(player.call("POST", "/matches/quick"))
    assert ana.match["id"] != ben.match["id"]
    paired = [player.until(lambda seen: seen["status"] == "playing") for player in players]
    assert paired[0]["id"] == paired[1]["id"]
    play_turn(ana, ben)


@pytest.mark.exhaustive
@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx not installed")
def test_cards_are_pushed_by_several_workers_on_sqlite_through_the_manuals_nginx(tmp_path):
    with Server(tmp_path, workers=3, **SETTINGS) as server, nginx(tmp_path, server) as url:
        ana, ben = (Remote(url, verify=str(tmp_path / "cert.pem")) for _ in range(2))
        begin(ana, ben)
        for _ in range(8):  # Each request through nginx may go to any of the workers.
            play_turn(ana, ben)
        ana.stream.close(), ben.stream.close()


@pytest.mark.exhaustive
def test_a_match_across_two_servers_outlives_a_server_redis_and_postgres(tmp_path, redis):
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres())
        settings = {"DATABASE_URL": postgres.url(), "REDIS_URL": redis.url}
        one, two = (Server(tmp_path, "web", **settings, GOLF_RATE_LIMITS="on") for _ in range(2))
        one.manage("migrate")
        stack.enter_context(one), stack.enter_context(two)
        ana, ben = players = Remote(one.url), Remote(two.url)
        begin(ana, ben)
        play_turn(ana, ben)

        def crash_postgres():
            postgres.process.send_signal(signal.SIGQUIT)  # It must then recover, as after a crash.
            postgres.process.wait(60)

        for fail, recover in [
            (redis.process.kill, lambda: None),
            (crash_postgres, postgres.start),
            (one.kill, lambda: (one.start(), ana.watch(ana.match))),
        ]:
            acknowledged = ana.ready()
            # Ben's ready races the failure, and is sent again until it is answered.
            with ThreadPoolExecutor(1) as background:
                racing = background.submit(ben.ready)
                fail()
                recover()
                lines = [acknowledged, racing.result()]
            ben.ready(lines[1]), ana.ready(acknowledged)
            see_turn(players, lines)
            play_turn(ana, ben)

        ben.send("DELETE", f"{ben.path}/players/me")
        assert ana.until(lambda seen: seen["status"] == "finished")["players"][0]["place"] == 1
        assert "No differences" in two.manage("audit")


@pytest.mark.exhaustive
def test_a_run_survives_a_restart_over_its_deadline(tmp_path):
    with Server(tmp_path) as server:
        player = Remote(server.url)
        match = player.call("POST", "/matches", seconds=5, bots=["novice"])
        player.watch(match := player.call("POST", f"/matches/{match['id']}/start"))
        line, deadline = player.leftmost_line(), datetime.fromisoformat(match["turns_at"])
        server.kill()
        wait_for(lambda: datetime.now(UTC) > deadline + timedelta(seconds=1), "the deadline")
        server.start()
        assert player.call("GET", player.path)["turned"] == 0
        after = player.call("POST", f"/games/{match['game']['id']}/ready", moves=line)
        assert after["game"]["moves"] == line + "D"
