"""Passing on a streamed response a part at a time, so that a slow reader holds no thread."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from concurrent.futures import ThreadPoolExecutor

from django.db import close_old_connections
from django.http import StreamingHttpResponse
from django.utils.translation import gettext_noop

from ops.front.answers import Answer
from ops.front.exchange import Exchange
from ops.front.sharing import Caller, Places

MOST_AT_ONCE = 16


class Downloads:
    def __init__(self) -> None:
        # They all take turns on one thread, which bounds the time that they take from play.
        self._thread = ThreadPoolExecutor(1, "downloads")
        self._places = Places(
            MOST_AT_ONCE, gettext_noop("Too many downloads are under way. Try again shortly.")
        )

    async def send(
        self, exchange: Exchange, caller: Caller, head: Answer, body: StreamingHttpResponse
    ) -> None:
        try:
            with self._places.one_for(caller):
                await exchange.answer_in_parts(head.status, head.headers, self._parts(iter(body)))
        finally:
            self._thread.submit(body.close)

    async def _parts(self, parts: Iterator[bytes]) -> AsyncGenerator[bytes, None]:
        loop = asyncio.get_running_loop()
        while (part := await loop.run_in_executor(self._thread, _next_part, parts)) is not None:
            if part:
                yield part


def _next_part(parts: Iterator[bytes]) -> bytes | None:
    try:
        return next(parts, None)
    finally:
        close_old_connections()  # The connection goes back to the pool while the client reads.
