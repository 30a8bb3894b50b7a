"""Players in matches, thousands to a thread: each holds a stream and notes when cards arrive."""

import asyncio
import json
import re
import time
from typing import Any

from golf import engine

TURNED = re.compile(rb'"turned":(\d+)')
PATIENCE_SECONDS = 60


class Watcher:
    def __init__(self, port: int, token: str) -> None:
        self.port, self.token = port, token
        self._event = b""
        self._arrivals: dict[int, float] = {}
        self._has_news = asyncio.Event()

    async def post(self, path: str, **body: Any) -> bytes:
        reader, writer = await self._send("POST", path, json.dumps(body))
        content = (await reader.read()).partition(b"\r\n\r\n")[2]
        writer.close()
        return content

    async def watch(self, match_id: str) -> None:
        reader, self._stream = await self._send("GET", f"/matches/{match_id}/events")
        self._reading = asyncio.create_task(self._read(reader))
        await self.arrival_of(0)

    def close(self) -> None:
        if self._reading.done():
            raise RuntimeError("A stream ended before it had been measured.")
        self._reading.cancel()
        self._stream.close()

    async def arrival_of(self, turned: int) -> float:
        """When the stream first showed that many cards turned."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while turned not in self._arrivals:
                self._has_news.clear()
                await self._has_news.wait()
        return self._arrivals[turned]

    async def ready(self) -> float:
        """Play the leftmost cards and say ready. Returns when the request set out."""
        game = json.loads(self._event)["game"]
        shown, line = game["position"], game["moves"]
        position = engine.Position(engine.STANDARD, shown["columns"], shown["waste"], ())
        while (legal := position.legal_moves) and position.cards_left > 1:  # Nobody is to clear.
            position, line = position.play(legal[0]), line + legal[0]
        sent_at = time.perf_counter()
        await self.post(f"/games/{game['id']}/ready", moves=line)
        return sent_at

    async def _read(self, reader: asyncio.StreamReader) -> None:
        async for line in reader:
            if line.startswith(b"data: ") and (turned := TURNED.search(line)):
                self._event = line[6:]
                self._arrivals.setdefault(int(turned[1]), time.perf_counter())
                self._has_news.set()

    async def _send(
        self, method: str, path: str, body: str = ""
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        """HTTP/1.0, so that an answer comes whole and with no chunks to take apart."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**20)
        writer.write(
            f"{method} /api/v1{path} HTTP/1.0\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {self.token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        status = await reader.readline()
        if status.split()[1] not in (b"200", b"201"):
            raise RuntimeError(f"{method} {path}: {status!r} {await reader.read(2000)!r}")
        return reader, writer
