"""How fast one worker and two clear a backlog of analyses, and what a waiting player sees."""

import subprocess
import time
from contextlib import ExitStack

import psutil

from benchmarks.service.client import Call, Client
from benchmarks.service.report import at_least, at_most, console
from benchmarks.service.stack import Stack, cpu_seconds_of
from golf import engine
from golf.engine.players import line_of, longest
from tests.ops.watching import query, running
from tests.support.server import Server
from tests.support.waiting import wait_for

# Each has a deal of its own, as each game on a Medal has, so none shares another's tables.
WRITE_GAMES = """
import random
from django.utils import timezone
from accounts import players
from golf import engine
from golf.engine.players import line_of, longest
player, chance = players.register()[0], random.Random(1)
for _ in range({games}):
    deal, _ = engine.winnable_deal(engine.STANDARD, chance)
    line = line_of(deal, engine.STANDARD, longest)
    Game.objects.create(player=player, mode="practice", rules="standard", deal=deal, moves=line,
        finished_at=timezone.now(), score=engine.replay(deal, engine.STANDARD, line).strokes)
Analysis.objects.bulk_create(Analysis(game=game) for game in Game.objects.all())
"""
QUEUE_ALL = "UPDATE golf_analysis SET priority = 3, queued_at = now(), version = 0"
WAITING = "SELECT 1 FROM golf_analysis WHERE priority IS NOT NULL"
STARTED = "SELECT 1 FROM golf_analysis WHERE claimed_at IS NOT NULL"
QUIET_SHARE_OF_A_CORE = 0.3

Process = subprocess.Popen[bytes]


def measure(stack: Stack, games: int) -> None:
    with stack.server(GOLF_POOL_SIZE=0) as server, ExitStack() as processes:
        server.shell(WRITE_GAMES.format(games=games))
        ours = [processes.enter_context(running(server, role)) for role in ("beat", "worker")]
        one, cpu_seconds = _clear(server, ours)
        alone, behind_backlog = _wait_for_own_analysis(server), _behind_backlog(server)
        ours.append(processes.enter_context(running(server, "worker")))
        two, _ = _clear(server, ours)
        lost = _lost_with_a_worker(server, ours[-1])
    console.print(
        f"{games} analyses took {one:.1f} s with one worker and {two:.1f} s with two, at "
        f"{1000 * cpu_seconds / games:.0f} ms of CPU each. A player waited {alone:.1f} s for "
        f"their own with no backlog, and {behind_backlog:.1f} s behind one."
    )
    at_least("backlog: two workers against one", one / two, 1.7, " times")
    at_most("backlog: analyses lost with a killed worker", lost, 0)


def _clear(server: Server, processes: list[Process]) -> tuple[float, float]:
    """The seconds, and the CPU's seconds, from the first game's being taken to the last's end."""

    def cpu_seconds() -> float:
        return sum(cpu_seconds_of(process.pid) for process in processes)

    def is_quiet() -> bool:
        before = cpu_seconds()
        time.sleep(2)
        return cpu_seconds() - before < 2 * QUIET_SHARE_OF_A_CORE

    # A warm-up, in which the new worker starts its solver and takes over from beat.
    query(server, QUEUE_ALL)
    wait_for(lambda: len(psutil.Process(processes[-1].pid).children()) > 1, "a solver")
    query(server, "UPDATE golf_analysis SET priority = NULL")
    wait_for(is_quiet, "the other work to be done", 600)

    query(server, QUEUE_ALL)
    wait_for(lambda: query(server, STARTED), "the first game to be taken")
    started, before = time.monotonic(), cpu_seconds()
    _wait_until_clear(server)
    return time.monotonic() - started, cpu_seconds() - before


def _wait_until_clear(server: Server) -> None:
    while query(server, WAITING):
        time.sleep(0.25)


def _behind_backlog(server: Server) -> float:
    query(server, QUEUE_ALL)
    return _wait_for_own_analysis(server)


def _wait_for_own_analysis(server: Server) -> float:
    client = Client(server.port)
    token = client.send(Call("POST", "/accounts")).json["token"]
    game = client.send(Call("POST", "/games", token, {"mode": "practice"})).json
    line = line_of(engine.Deal.from_json(game["deal"]), engine.STANDARD, longest)
    client.send(Call("POST", f"/games/{game['id']}/score", token, {"moves": line}))
    started, ask = time.monotonic(), Call("GET", f"/games/{game['id']}/analysis", token)
    wait_for(lambda: client.send(ask).status == 200, "the player's analysis")
    seconds = time.monotonic() - started
    query(server, f"DELETE FROM golf_analysis WHERE game_id = '{game['id']}'")
    return seconds


def _lost_with_a_worker(server: Server, worker: Process) -> int:
    everything = len(query(server, "SELECT 1 FROM golf_analysis"))
    query(server, QUEUE_ALL)
    wait_for(lambda: len(query(server, STARTED)) > 1, "both workers to have a game")
    worker.kill()
    _wait_until_clear(server)
    return everything - len(query(server, "SELECT 1 FROM golf_analysis WHERE version > 0"))
