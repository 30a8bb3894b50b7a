"""One request and its answer: ASGI towards the network, and a WSGI environ towards Django."""

import asyncio
import sys
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable, Mapping
from contextlib import aclosing, suppress
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIEnvironment

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Headers = Iterable[tuple[str, str]]

SEND_SECONDS = 30
"""How long a client may leave a part of a stream or a download unread."""


class Exchange:
    def __init__(self, scope: Message, receive: Receive, send: Send) -> None:
        self.started = time.perf_counter()
        self.method: str = scope["method"]
        self.path: str = scope["path"]
        self.environ = _environ(scope)
        self.body = b""
        self._receive, self._send = receive, send

    @property
    def expected_length(self) -> int | None:
        """The body's length, or None if it comes in chunks."""
        if length := self.environ.get("CONTENT_LENGTH"):
            return int(length)
        return None if "HTTP_TRANSFER_ENCODING" in self.environ else 0

    async def read_body(self, limit: int) -> None:
        """Stops once it is past the limit, which is enough for Django to refuse it."""
        body, is_whole = bytearray(), False
        while not is_whole and len(body) <= limit:
            message = await self._receive()
            if message["type"] == "http.disconnect":
                raise ConnectionResetError
            body += message.get("body", b"")
            is_whole = not message.get("more_body")
        self.body = bytes(body)
        self.environ["wsgi.input"] = BytesIO(self.body)
        self.environ["CONTENT_LENGTH"] = str(len(body))

    async def answer(self, status: int, headers: Headers, body: bytes) -> None:
        await self._start(status, headers)
        await self._send({"type": "http.response.body", "body": body})

    async def answer_in_parts(
        self, status: int, headers: Headers, parts: AsyncGenerator[bytes, None]
    ) -> None:
        """Send each part as the client takes it, until they end or the client leaves or stalls."""
        await self._start(status, headers)
        sending = asyncio.create_task(self._send_parts(parts))
        leaving = asyncio.create_task(self._wait_for_disconnect())
        try:
            await asyncio.wait([sending, leaving], return_when=asyncio.FIRST_COMPLETED)
        finally:
            leaving.cancel()
            sending.cancel()
            with suppress(asyncio.CancelledError, TimeoutError):
                await sending

    async def _start(self, status: int, headers: Headers) -> None:
        encoded = [(name.lower().encode(), value.encode("latin-1")) for name, value in headers]
        await self._send({"type": "http.response.start", "status": status, "headers": encoded})

    async def _send_parts(self, parts: AsyncGenerator[bytes, None]) -> None:
        async with aclosing(parts):
            async for part in parts:
                async with asyncio.timeout(SEND_SECONDS):
                    await self._send(
                        {"type": "http.response.body", "body": part, "more_body": True}
                    )
        async with asyncio.timeout(SEND_SECONDS):
            await self._send({"type": "http.response.body", "body": b""})

    async def _wait_for_disconnect(self) -> None:
        while (await self._receive())["type"] != "http.disconnect":
            continue


def _environ(scope: Message) -> WSGIEnvironment:
    host, port = scope["server"]
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
    }
    for raw_name, raw_value in scope["headers"]:
        # WSGI spells X_Forwarded_For and X-Forwarded-For alike, so a client could add to a
        # header that only the proxy should write.
        if b"_" in raw_name:
            continue
        name, value = raw_name.decode().upper().replace("-", "_"), raw_value.decode("latin-1")
        if name in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            environ[name] = value
        elif (name := f"HTTP_{name}") in environ:
            environ[name] += ("; " if name == "HTTP_COOKIE" else ",") + value
        else:
            environ[name] = value
    return environ
