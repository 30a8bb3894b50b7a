"""Everyone who played yesterday's Medal tees off in the first moments of the new one."""

import time
from collections.abc import Iterator
from contextlib import ExitStack

from benchmarks.service.client import Answer, Call, Client, each_client, percentile_ms, send_all
from benchmarks.service.report import at_most, console
from benchmarks.service.stack import Stack
from tests.ops.watching import query, running
from tests.support.waiting import wait_for

CLIENTS = 32

ATTEND = """
from daily import schedule
schedule.deal_ahead()
medal = schedule.todays_hole(schedule.MEDAL)
Game.objects.bulk_create(
    Game(player=who, mode="medal", rules="standard", hole=medal, date=medal.date, deal=medal.deal)
    for who in Player.objects.all()
)
"""
TOMORROWS_ORDERS = """
    SELECT 1 FROM daily_pooledorder WHERE example = (
        SELECT deal FROM golf_hole WHERE mode = 'medal' AND opens_at > now() ORDER BY date LIMIT 1
    )
"""
STRIKE_MIDNIGHT = """
    WITH today AS (
        UPDATE golf_hole SET closes_at = now() WHERE now() BETWEEN opens_at AND closes_at
        RETURNING date
    )
    UPDATE golf_hole SET opens_at = now() WHERE date = (SELECT max(date) + 1 FROM today)
"""
NEW_DEALS = "SELECT deal FROM golf_game WHERE date = (SELECT max(date) FROM golf_game)"


def measure(stack: Stack, players: int) -> None:
    with stack.server() as server, ExitStack() as processes:
        sessions = send_all(server.port, [Call("POST", "/accounts")] * players, 201)
        starts = [Call("POST", "/medal/today/games", each.json["token"]) for each in sessions]
        server.shell(ATTEND)
        began = time.monotonic()
        for role in ("beat", "worker"):
            processes.enter_context(running(server, role))
        wait_for(lambda: len(query(server, TOMORROWS_ORDERS)) >= players, "tomorrow's orders", 900)
        proving_seconds = time.monotonic() - began

        def tee_off(client: Client, number: int) -> Iterator[Answer]:
            return map(client.send, starts[number::CLIENTS])

        query(server, STRIKE_MIDNIGHT)
        began = time.monotonic()
        answers = each_client(server.port, CLIENTS, tee_off)
        seconds, deals = time.monotonic() - began, query(server, NEW_DEALS)
    console.print(
        f"The schedule had {players:,} orders ready after {proving_seconds:.0f} s. A start took "
        f"{percentile_ms(answers, 50):.0f} ms (p99 {percentile_ms(answers, 99):.0f} ms)."
    )
    at_most("midnight: starts refused", sum(answer.status != 201 for answer in answers), 0)
    at_most("midnight: games without an order of their own", players - len(set(deals)), 0)
    at_most("midnight: the whole rush", seconds, 60, " s")
