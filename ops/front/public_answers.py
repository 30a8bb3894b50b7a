"""Repeating a public answer while it is fresh, with no trip through Django."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable
from contextlib import suppress

from api.caching import KEEP_SECONDS
from languages.choosing import accepted
from ops.front.answers import Answer
from ops.front.exchange import Exchange

MOST_BYTES = 4 * 1024 * 1024
BYTES_FOR_HEADERS = 2048
RENEWAL_SECONDS = 0.5

# Beside its language, everything in a request that a public view or the middleware may act on.
DECIDING = (
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_HOST",
    "HTTP_ORIGIN",
    "HTTP_X_FORWARDED_PROTO",
    "HTTP_IF_NONE_MATCH",
)

Key = tuple[str, ...]


class PublicAnswers:
    def __init__(self) -> None:
        self._answers: OrderedDict[Key, Answer] = OrderedDict()
        self._renewals: dict[Key, asyncio.Event] = {}
        self._bytes = 0

    async def find(self, exchange: Exchange) -> Answer | None:
        key = _key(exchange)
        if key not in self._answers or not _suits(self._answers[key], exchange):
            return None
        # Otherwise, each time that an answer went stale, a crowd would all ask Django for it.
        if renewed := self._renewals.get(key):
            with suppress(TimeoutError):
                await asyncio.wait_for(renewed.wait(), RENEWAL_SECONDS)
        answer = self._answers.get(key)
        # More time than an answer is ever given means that the clock has stepped back.
        return answer if answer and 0 < answer.fresh_until - time.time() <= KEEP_SECONDS else None

    async def fetch(self, exchange: Exchange, from_django: Awaitable[Answer]) -> Answer:
        """Wait for Django's answer, and keep it if it is public."""
        key, renewed = _key(exchange), asyncio.Event()
        if key in self._answers and _suits(self._answers[key], exchange):
            self._renewals.setdefault(key, renewed)
        try:
            answer = await from_django
            if answer.fresh_until:
                self._keep(key, answer)
            return answer
        finally:
            if self._renewals.get(key) is renewed:
                self._renewals.pop(key).set()

    def _keep(self, key: Key, answer: Answer) -> None:
        self._forget(key)
        self._answers[key] = answer
        self._bytes += _size(key, answer)
        while self._bytes > MOST_BYTES:
            self._forget(next(iter(self._answers)))

    def _forget(self, key: Key) -> None:
        if answer := self._answers.pop(key, None):
            self._bytes -= _size(key, answer)


def _key(exchange: Exchange) -> Key:
    language = accepted(exchange.environ.get("HTTP_ACCEPT_LANGUAGE", ""))
    return (exchange.method, language, *(exchange.environ.get(name, "") for name in DECIDING))


def _suits(answer: Answer, exchange: Exchange) -> bool:
    """A board is public only to callers with no token; a hole is the same for everyone."""
    return "HTTP_AUTHORIZATION" not in exchange.environ or not any(
        name == "Vary" and "Authorization" in value for name, value in answer.headers
    )


def _size(key: Key, answer: Answer) -> int:
    return len(answer.body) + sum(map(len, key)) + BYTES_FOR_HEADERS
