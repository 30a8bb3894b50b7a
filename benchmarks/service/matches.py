"""Live matches: a card's cost, how soon it reaches every stream, and what quiet streams cost."""

import asyncio
import json
import random
import resource
import time
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from benchmarks.service.client import Answer, Call, percentile_ms, send_all
from benchmarks.service.report import at_most, console
from benchmarks.service.seeding import Seeded, seed, unsent_scores
from benchmarks.service.stack import Stack, peak_megabytes
from benchmarks.service.watchers import Watcher
from golf import engine
from tests.support.server import Server

SECONDS_A_CARD = 10
WEB_PROCESSES = 2
SMALL_FIELD = 10
RUSH_SECONDS = 1.2
# The other sizes follow the number of matches. With 250 they are 2,000 and 500.
QUIET_STREAMS_PER_MATCH, SUBMISSIONS_PER_MATCH = 8, 2
OPENED_AT_ONCE = 4


class Figures(NamedTuple):
    cpu_ms: float
    """For one player's card."""
    delay_ms: float
    """The p95, from the last ready to the last stream."""


def measure_pairs(stack: Stack, matches: int, turns: int, against: Path | None) -> None:
    now = _measure(stack, matches, 2, turns)
    at_most("matches of 2, last ready to every stream, p95", now.delay_ms, 300, " ms")
    if against:
        console.print(f"With {against}:")
        before = _measure(stack, matches, 2, turns, against)
        at_most("a match of 2's CPU, against that checkout", now.cpu_ms / before.cpu_ms, 0.5)


def measure_field(stack: Stack, size: int, turns: int) -> None:
    """As many people play in small matches as in the big one."""
    small = _measure(stack, max(1, size // SMALL_FIELD), SMALL_FIELD, turns)
    big = _measure(stack, 1, size, turns)
    at_most(f"a player's card among {size}, against {SMALL_FIELD}", big.cpu_ms / small.cpu_ms, 1.5)
    at_most(f"a match of {size}, last ready to every stream", big.delay_ms, 1000, " ms")
    with stack.server(workers=WEB_PROCESSES) as server:
        lost = asyncio.run(_rush(server, _guests(server, size)))
    at_most(f"runs lost, in a match of {size}, in the clock's last {RUSH_SECONDS} s", lost, 0)


def measure_quiet_streams(stack: Stack, matches: int) -> None:
    _allow_many_files()
    deal, _ = engine.winnable_deal(engine.STANDARD, random.Random(1))
    with stack.server() as server:
        asyncio.run(_measure_quiet_streams(seed(server, 10_000, deal), matches))


def _measure(
    stack: Stack, count: int, size: int, turns: int, checkout: Path | None = None
) -> Figures:
    async def play(server: Server, tokens: list[str]) -> tuple[float, list[float], int]:
        tables = await _open_matches(server, tokens, size, start=True)
        cpu = stack.cpu_seconds(server)
        plays = (_play(players, turns, place / count) for place, players in enumerate(tables))
        delays = sorted(delay for each in await asyncio.gather(*plays) for delay in each)
        cpu = stack.cpu_seconds(server) - cpu
        _close(tables)
        return cpu, delays, sum(player.saves for players in tables for player in players)

    _allow_many_files()
    with stack.server(workers=WEB_PROCESSES, checkout=checkout) as server:
        cpu, delays, saves = asyncio.run(play(server, _guests(server, count * size)))
    cards = count * size * turns
    console.print(
        f"{count} x {size} players: a player's card, with {saves / cards:.1f} saves, costs "
        f"{1000 * cpu / cards:.1f} ms of CPU. The median turn takes "
        f"{delays[len(delays) // 2]:.0f} ms."
    )
    return Figures(1000 * cpu / cards, delays[len(delays) * 95 // 100])


async def _rush(server: Server, tokens: list[str]) -> int:
    """How many lose their run, when all but one say ready just before the clock ends."""
    [[idle, *players]] = tables = await _open_matches(server, tokens, len(tokens), True, 15)
    deadline = datetime.fromisoformat(idle.match["turns_at"]).timestamp() - time.time()
    first = time.perf_counter() + deadline - RUSH_SECONDS - 0.05
    if first < time.perf_counter():
        raise RuntimeError("The streams took longer to open than the first card's clock.")
    plays = (
        player.play(first + RUSH_SECONDS * place / len(players), saving=False)
        for place, player in enumerate(players)
    )
    await asyncio.gather(*plays, return_exceptions=True)
    for player in players:
        await player.arrival_of(1)
    _close(tables)
    return sum(player.match["game"]["moves"] != f"{player.line}D" for player in players)


def _allow_many_files() -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))


def _guests(server: Server, count: int) -> list[str]:
    calls = [Call("POST", "/accounts", body={})] * count
    return [answer.json["token"] for answer in send_all(server.port, calls, 201)]


async def _measure_quiet_streams(seeded: Seeded, matches: int) -> None:
    streams, batch = QUIET_STREAMS_PER_MATCH * matches, SUBMISSIONS_PER_MATCH * matches
    calls = unsent_scores(seeded, 4 * batch)
    scores = (calls[start : start + batch] for start in range(0, len(calls), batch))

    async def submit() -> list[Answer]:
        return await asyncio.to_thread(send_all, seeded.server.port, next(scores), 201)

    alone = await submit()
    tokens = list(map(seeded.ranked_token, range(streams)))
    tables = await _open_matches(seeded.server, tokens, 2, start=False)
    watched = await submit() + await submit()
    megabytes = peak_megabytes(seeded.server)
    _close(tables)
    await asyncio.sleep(2)
    p99, p99_alone = percentile_ms(watched, 99), percentile_ms(alone + await submit(), 99)
    console.print(f"A submission's p99 is {p99_alone:.1f} ms alone, and {p99:.1f} ms with streams.")
    at_most(f"submission p99 with {streams} quiet streams, against none", p99 / p99_alone, 2)
    at_most(f"web process with {streams} streams", megabytes, 200, " MB")


async def _open_matches(
    server: Server, tokens: list[str], size: int, start: bool, seconds: int = 120
) -> list[list[Watcher]]:
    at_once = asyncio.Semaphore(OPENED_AT_ONCE)

    async def open_match(number: int) -> list[Watcher]:
        own = tokens[number * size : (number + 1) * size]
        host, *guests = players = [Watcher(server.port, token) for token in own]
        async with at_once:
            match = json.loads(await host.send("POST", "/matches", seconds=seconds))
            for guest in guests:
                await guest.send("POST", "/matches/join", invite_code=match["invite_code"])
            if start:
                await host.send("POST", f"/matches/{match['id']}/start")
            for player in players:
                player.hang_up()
                await player.watch(match["id"])
        return players

    return await asyncio.gather(*map(open_match, range(len(tokens) // size)))


async def _play(players: Sequence[Watcher], turns: int, phase: float) -> list[float]:
    """Each turn's delay in ms. Players say ready one by one, spread over the ten seconds."""
    await asyncio.sleep(phase * SECONDS_A_CARD)
    began, turned, delays = time.perf_counter(), players[0].turned, []
    for turn in range(turns):
        plays = (
            player.play(began + SECONDS_A_CARD * (turn + seat / len(players)), saving=True)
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
