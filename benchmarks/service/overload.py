"""Requests that arrive four times as fast as they can be answered, whether or not any is."""

import asyncio
import random
import re
import resource
import time
from collections.abc import Iterator
from itertools import cycle, repeat

import uvloop

from benchmarks.service.client import Answer, Call, Client, each_client, percentile_ms
from benchmarks.service.report import at_least, at_most, console
from benchmarks.service.seeding import RANKED_TOKENS, Seeded, seed, unsent_scores
from benchmarks.service.stack import Stack, cpu_seconds_of, peak_megabytes
from golf import engine

TIMES_CAPACITY = 4
CLIENTS = (2, 4, 16)
SUBMISSIONS_A_SECOND, PROBES_A_SECOND = 4, 2
LENGTH = re.compile(rb"content-length: (\d+)")

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


def measure(stack: Stack, seconds: int) -> None:
    deal, _ = engine.winnable_deal(engine.STANDARD, random.Random(1))
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with stack.server() as server:
        seeded = seed(server, 10_000, deal)
        scores = unsent_scores(seeded, SUBMISSIONS_A_SECOND * seconds)
        best = max(_throughput(seeded, clients, seconds / 4) for clients in CLIENTS)
        started, cpu = time.monotonic(), cpu_seconds_of(server.process.pid)
        reads, submissions, probes = uvloop.run(_overload(seeded, scores, best, seconds))
        elapsed, megabytes = time.monotonic() - started, peak_megabytes(server)
        cores = (cpu_seconds_of(server.process.pid) - cpu) / elapsed

    served = [answer for answer in reads + submissions if answer.status < 300]
    console.print(
        f"\nAt best it answers {best:.0f} requests a second. Sent {len(reads) / seconds:.0f} a "
        f"second, it answered {len(served) / elapsed:.0f} and refused "
        f"{sum(answer.status == 503 for answer in reads):,} in all. A submission's p99 was "
        f"{percentile_ms(submissions, 99):.0f} ms, and that of /readyz "
        f"{percentile_ms(probes, 99):.0f} ms. The web process used {cores:.2f} of a core."
    )
    at_most("overload: p99 of the answers that succeed", percentile_ms(served, 99) / 1000, 5, " s")
    at_least("overload: share of the best throughput", 100 * len(served) / elapsed / best, 70, "%")
    at_most("overload: neither served nor shed", sum(a.status not in (200, 503) for a in reads), 0)
    at_most("overload: submissions refused", sum(a.status != 201 for a in submissions), 0)
    at_most("overload: health checks failed", sum(a.status != 200 for a in probes), 0)
    at_most("overload: web process", megabytes, 150, " MB")


def _reads(seeded: Seeded) -> Iterator[Call]:
    path = "/leaderboards/daily?around=me&limit=11"
    return cycle([Call("GET", path, seeded.ranked_token(n)) for n in range(RANKED_TOKENS)])


def _throughput(seeded: Seeded, clients: int, seconds: float) -> float:
    reads, started = _reads(seeded), time.monotonic()

    def read(client: Client, number: int) -> Iterator[int]:
        while time.monotonic() < started + seconds:
            yield client.send(next(reads)).status

    answers = each_client(seeded.server.port, clients, read)
    return answers.count(200) / (time.monotonic() - started)


async def _overload(
    seeded: Seeded, scores: list[Call], capacity: float, seconds: int
) -> tuple[list[Answer], list[Answer], list[Answer]]:
    address = "127.0.0.1", seeded.server.port
    idle: list[Connection] = []

    async def send(call: Call, due: float) -> Answer:
        """Timed from when it was due, so that a client that falls behind hides no delay."""
        reader, writer = idle.pop() if idle else await asyncio.open_connection(*address)
        writer.write(call.as_bytes())
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(LENGTH.findall(head)[0]))
        idle.append((reader, writer))
        return Answer(int(head[9:12]), b"", None, time.monotonic() - due)

    async def send_steadily(calls: Iterator[Call], rate: float) -> list[Answer]:
        started, sent = time.monotonic(), []
        for number, call in zip(range(int(rate * seconds)), calls, strict=False):
            due = started + number / rate
            await asyncio.sleep(due - time.monotonic())
            sent.append(asyncio.create_task(send(call, due)))
        return await asyncio.gather(*sent)

    try:
        return await asyncio.gather(
            send_steadily(_reads(seeded), TIMES_CAPACITY * capacity),
            send_steadily(iter(scores), SUBMISSIONS_A_SECOND),
            send_steadily(repeat(Call("GET", "/readyz")), PROBES_A_SECOND),
        )
    finally:
        for _, writer in idle:
            writer.close()
