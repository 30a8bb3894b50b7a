"""How fast one worker and two prove orders and analyse games, and what a waiting player sees."""

import subprocess
import time
from contextlib import ExitStack
from typing import NamedTuple

from benchmarks.service.client import Call, Client
from benchmarks.service.report import at_least, at_most, console
from benchmarks.service.stack import Stack, cpu_seconds_of
from golf import engine
from golf.engine.players import line_of, longest
from tests.ops.backlog import ANALYSED, CLAIMED, QUEUE_ALL, WAITING, WRITE_GAMES
from tests.ops.watching import query, running
from tests.support.server import Server
from tests.support.waiting import wait_for

PLAYERS_A_DAY = 100_000
ORDERS_TO_AN_ANALYSIS = 10
"""In each of the two pools, so that both backlogs take about as long."""
QUIET_SHARE_OF_A_CORE = 0.3
PATIENCE_SECONDS = 600

# Players' own deals have pools of the same size, which are no part of this.
FILL_OTHER_POOLS = """
from golf import engine
deal = engine.Deal.shuffled()
PooledDeal.objects.bulk_create(
    PooledDeal(rules=rules, deal=deal) for rules in engine.RULE_SETS for _ in range({size})
)
"""

Process = subprocess.Popen[bytes]


class Backlog(NamedTuple):
    name: str
    make: str
    list_done: str
    size: int


class Pace(NamedTuple):
    a_second: float
    cpu_seconds_each: float


def measure(stack: Stack, games: int) -> None:
    size = games * ORDERS_TO_AN_ANALYSIS
    backlogs = [
        Backlog(
            "orders", "DELETE FROM daily_pooledorder", "SELECT 1 FROM daily_pooledorder", 2 * size
        ),
        Backlog("analyses", QUEUE_ALL, ANALYSED, games),
    ]
    with stack.server(GOLF_POOL_SIZE=size) as server, ExitStack() as processes:
        server.shell(WRITE_GAMES.format(games=games) + FILL_OTHER_POOLS.format(size=size))
        ours = [processes.enter_context(running(server, role)) for role in ("beat", "worker")]
        one = _paces(server, ours, backlogs)
        alone = _wait_for_own_analysis(server)
        query(server, QUEUE_ALL)
        behind_backlog = _wait_for_own_analysis(server)
        ours.append(processes.enter_context(running(server, "worker")))
        two = _paces(server, ours, backlogs)
        lost = games - _analysed_after_killing(server, ours[-1])

    for backlog, single, together in zip(backlogs, one, two, strict=True):
        console.print(
            f"One worker does {single.a_second:.1f} {backlog.name} a second, at "
            f"{1000 * single.cpu_seconds_each:.0f} ms of CPU each."
        )
        ratio = together.a_second / single.a_second
        at_least(f"backlog of {backlog.name}: two workers against one", ratio, 1.7, " times")
    cores = PLAYERS_A_DAY * sum(pace.cpu_seconds_each for pace in one) / (24 * 60 * 60)
    console.print(
        f"An order and an analysis for {PLAYERS_A_DAY:,} players a day take {cores:.2f} of a core. "
        f"A player waited {alone:.1f} s for their own analysis, and {behind_backlog:.1f} s with a "
        "backlog."
    )
    at_most("backlog: analyses lost with a killed worker", lost, 0)


def _paces(server: Server, processes: list[Process], backlogs: list[Backlog]) -> list[Pace]:
    def cpu_seconds() -> float:
        return sum(cpu_seconds_of(process.pid) for process in processes)

    def is_quiet() -> bool:
        before = cpu_seconds()
        time.sleep(2)
        return cpu_seconds() - before < 2 * QUIET_SHARE_OF_A_CORE

    def pace(backlog: Backlog) -> Pace:
        """From the first results to the last."""
        query(server, backlog.make)
        first = _wait_for_rows(server, backlog.list_done, 1)
        started, before = time.monotonic(), cpu_seconds()
        done = _wait_for_rows(server, backlog.list_done, backlog.size) - first
        return Pace(done / (time.monotonic() - started), (cpu_seconds() - before) / done)

    # A warm-up, in which the new worker starts its solver.
    query(server, QUEUE_ALL)
    for backlog in backlogs:
        _wait_for_rows(server, backlog.list_done, backlog.size)
    wait_for(is_quiet, "the other work to be done", PATIENCE_SECONDS)
    return [pace(backlog) for backlog in backlogs]


def _wait_for_rows(server: Server, rows: str, least: int) -> int:
    """It looks seldom, since the workers need every core."""
    gives_up_at = time.monotonic() + PATIENCE_SECONDS
    while (found := len(query(server, rows))) < least:
        if time.monotonic() > gives_up_at:
            raise TimeoutError(f"{rows} has {found} of {least} rows.")
        time.sleep(0.2)
    return found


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


def _analysed_after_killing(server: Server, worker: Process) -> int:
    query(server, QUEUE_ALL)
    wait_for(lambda: len(query(server, CLAIMED)) > 1, "both workers to have a game")
    worker.kill()
    wait_for(lambda: not query(server, WAITING), "the queue to empty", PATIENCE_SECONDS)
    return len(query(server, ANALYSED))
