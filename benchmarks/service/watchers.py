"""Players in matches, thousands to a thread: each holds a stream and notes when cards arrive.

A player sends a run with their ready, or, like the browser, also saves each play as it is made.
"""

import asyncio
import json
import re
import time
from contextlib import suppress
from typing import Any

from benchmarks.service.client import Call
from golf import engine

TURNED = re.compile(rb'"turned":(\d+)')
LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
PATIENCE_SECONDS = 60
RETRY_SECONDS = 2

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Shed(Exception):
    """The server answered 503."""


class Watcher:
    def __init__(self, port: int, token: str) -> None:
        self.port, self.token = port, token
        self.saves, self.line = 0, ""
        self._connection: Connection | None = None
        self._event = b""
        self._arrivals: dict[int, float] = {}
        self._has_news = asyncio.Event()

    @property
    def turned(self) -> int:
        return max(self._arrivals)

    @property
    def match(self) -> Any:
        return json.loads(self._event[len("data: ") :])

    async def send(self, method: str, path: str, **body: Any) -> bytes:
        """A request that is shed is sent again, so that overload shows as delay."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while True:
                if self._connection is None or self._connection[0].at_eof():
                    self.hang_up()
                    self._connection = await self._connect()
                with suppress(Shed):
                    head = await _ask(self._connection, Call(method, path, self.token, body))
                    return await self._connection[0].readexactly(int(LENGTH.findall(head)[0]))
                self.hang_up()
                await asyncio.sleep(RETRY_SECONDS)

    def hang_up(self) -> None:
        """Close the connection for requests. The stream has its own."""
        if self._connection:
            self._connection[1].close()
            self._connection = None

    async def watch(self, match_id: str) -> None:
        reader, self._stream = connection = await self._connect()
        await _ask(connection, Call("GET", f"/matches/{match_id}/events", self.token))
        self._reading = asyncio.create_task(self._read(reader))
        await self.arrival_of(0)

    def close(self) -> None:
        if self._reading.done():
            raise RuntimeError("A stream ended before it had been measured.")
        self._reading.cancel()
        self._stream.close()
        self.hang_up()

    async def arrival_of(self, turned: int) -> float:
        """When the stream first showed that many cards turned."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while turned not in self._arrivals:
                self._has_news.clear()
                await self._has_news.wait()
        return self._arrivals[turned]

    async def play(self, ready_at: float, saving: bool) -> float:
        """Play the leftmost cards at an even pace, then say ready. Returns when that set out."""
        game = self.match["game"]
        line, run = game["moves"], _leftmost_run(game["position"])
        for played, move in enumerate(run):
            line += move
            if saving:
                await asyncio.sleep((ready_at - time.perf_counter()) / (len(run) - played + 1))
                await self.send("PUT", f"/games/{game['id']}/moves", moves=line)
                self.saves += 1
        await asyncio.sleep(ready_at - time.perf_counter())
        sent_at, self.line = time.perf_counter(), line
        await self.send("POST", f"/games/{game['id']}/ready", moves=line)
        return sent_at

    async def _read(self, reader: asyncio.StreamReader) -> None:
        unfinished = b""
        while size := int(await reader.readline(), 16):
            chunk = (await reader.readexactly(size + 2))[:-2]
            *lines, unfinished = (unfinished + chunk).split(b"\n")
            for line in lines:
                if turned := TURNED.search(line):
                    self._event = line
                    self._arrivals.setdefault(int(turned[1]), time.perf_counter())
                    self._has_news.set()

    async def _connect(self) -> Connection:
        return await asyncio.open_connection("127.0.0.1", self.port)


async def _ask(connection: Connection, call: Call) -> bytes:
    """Send a request, and read its answer as far as the end of the headers."""
    reader, writer = connection
    writer.write(call.as_bytes())
    head = await reader.readuntil(b"\r\n\r\n")
    if head.split()[1] == b"503":
        raise Shed(f"{call.method} {call.path}")
    if head.split()[1] not in (b"200", b"201"):
        raise RuntimeError(f"{call.method} {call.path}: {head!r} {await reader.read(2000)!r}")
    return head


def _leftmost_run(shown: dict[str, Any]) -> str:
    position, run = engine.Position(engine.STANDARD, shown["columns"], shown["waste"], ()), ""
    while (legal := position.legal_moves) and position.cards_left > 1:  # Nobody is to clear.
        position, run = position.play(legal[0]), run + legal[0]
    return run
