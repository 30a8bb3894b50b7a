"""Live matches: how soon a card reaches every stream, and what quiet streams cost other play."""

import asyncio
import json
import math
import random
import resource
import time
from collections.abc import Sequence

from benchmarks.service.client import Answer, percentile_ms, send_all
from benchmarks.service.report import at_most, console
from benchmarks.service.seeding import Seeded, seed, unsent_scores
from benchmarks.service.stack import Stack, peak_megabytes
from benchmarks.service.watchers import Watcher
from golf import engine
from golf.engine.deal import STOCK_SIZE

SECONDS_A_CARD = 10
WEB_PROCESSES = 2
# The other sizes follow the number of matches. With 250 they are 2,000 and 500.
QUIET_STREAMS_PER_MATCH, SUBMISSIONS_PER_MATCH = 8, 2
OPENED_AT_ONCE = 4
LONE_SUBMISSIONS = 100


def measure(stack: Stack, matches: int, turns: int) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    deal, _ = engine.winnable_deal(engine.STANDARD, random.Random(1))
    with stack.server(workers=WEB_PROCESSES) as server:
        asyncio.run(_measure_play(stack, seed(server, 10_000, deal), matches, turns))
    with stack.server() as server:
        asyncio.run(_measure_quiet_streams(seed(server, 10_000, deal), matches))


async def _measure_play(stack: Stack, seeded: Seeded, matches: int, turns: int) -> None:
    lone = unsent_scores(seeded, LONE_SUBMISSIONS)
    median = percentile_ms(send_all(seeded.server.port, lone, 201, clients=1), 50)
    console.print(f"\nA lone submission's median is {median:.1f} ms.")
    target = max(300, round(10 * median))
    for count, size in ((matches, 2), (1, min(100, 2 * matches))):
        tables = await _open_matches(seeded, count, size, start=True)
        for saving in (False, True):
            await _measure_turns(stack, seeded, tables, math.ceil(turns / 2), saving, target)
        _close(tables)


async def _measure_turns(
    stack: Stack, seeded: Seeded, tables: list[list[Watcher]], turns: int, saving: bool, target: int
) -> None:
    count, size = len(tables), len(tables[0])
    cpu = stack.cpu_seconds(seeded.server)
    plays = (_play(players, turns, place / count, saving) for place, players in enumerate(tables))
    delays = sorted(delay for each in await asyncio.gather(*plays) for delay in each)
    cpu = (stack.cpu_seconds(seeded.server) - cpu) / len(delays)
    what = f"{count} {'match' if count == 1 else 'matches'} of {size}"
    if saving:
        saves = sum(player.saves for players in tables for player in players) / len(delays)
        what += f", with {saves:.1f} saves a card"
    console.print(
        f"{what}: the median turn takes {delays[len(delays) // 2]:.0f} ms. A match costs "
        f"{1000 * cpu:.0f} ms of CPU a card, {(STOCK_SIZE + 1) * cpu:.2f} s a hole, "
        f"and {cpu / SECONDS_A_CARD:.2%} of a core."
    )
    p95 = delays[len(delays) * 95 // 100]
    at_most(f"{what}, last ready to every stream, p95", p95, target, " ms")


async def _measure_quiet_streams(seeded: Seeded, matches: int) -> None:
    streams, batch = QUIET_STREAMS_PER_MATCH * matches, SUBMISSIONS_PER_MATCH * matches
    calls = unsent_scores(seeded, 4 * batch)
    scores = (calls[start : start + batch] for start in range(0, len(calls), batch))

    async def submit() -> list[Answer]:
        return await asyncio.to_thread(send_all, seeded.server.port, next(scores), 201)

    alone = await submit()
    tables = await _open_matches(seeded, streams // 2, 2, start=False)
    watched = await submit() + await submit()
    megabytes = peak_megabytes(seeded.server)
    _close(tables)
    await asyncio.sleep(2)
    p99, p99_alone = percentile_ms(watched, 99), percentile_ms(alone + await submit(), 99)
    console.print(f"A submission's p99 is {p99_alone:.1f} ms alone, and {p99:.1f} ms with streams.")
    at_most(f"submission p99 with {streams} quiet streams, against none", p99 / p99_alone, 2)
    at_most(f"web process with {streams} streams", megabytes, 200, " MB")


async def _open_matches(seeded: Seeded, count: int, size: int, start: bool) -> list[list[Watcher]]:
    at_once = asyncio.Semaphore(OPENED_AT_ONCE)

    async def open_match(number: int) -> list[Watcher]:
        tokens = (seeded.ranked_token(number * size + seat) for seat in range(size))
        host, *guests = players = [Watcher(seeded.server.port, token) for token in tokens]
        async with at_once:
            match = json.loads(await host.send("POST", "/matches", seconds=120))
            for guest in guests:
                await guest.send("POST", "/matches/join", invite_code=match["invite_code"])
            if start:
                await host.send("POST", f"/matches/{match['id']}/start")
            for player in players:
                player.hang_up()
                await player.watch(match["id"])
        return players

    return await asyncio.gather(*map(open_match, range(count)))


async def _play(players: Sequence[Watcher], turns: int, phase: float, saving: bool) -> list[float]:
    """Each turn's delay in ms. Players say ready one by one, spread over the ten seconds."""
    await asyncio.sleep(phase * SECONDS_A_CARD)
    began, turned, delays = time.perf_counter(), players[0].turned, []
    for turn in range(turns):
        plays = (
            player.play(began + SECONDS_A_CARD * (turn + seat / len(players)), saving)
            for seat, player in enumerate(players, 1)
        )
        last_ready = max(await asyncio.gather(*plays))
        arrivals = [await player.arrival_of(turned + turn + 1) for player in players]
        delays.append(1000 * (max(arrivals) - last_ready))
    return delays


def _close(tables: list[list[Watcher]]) -> None:
    for players in tables:
        for player in players:
            player.close()
