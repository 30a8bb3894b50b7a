"""Repeating a public answer while it is fresh, with no trip through Django."""

import time
from collections import OrderedDict

from ops.front.answers import Answer
from ops.front.exchange import Exchange

MOST_BYTES = 4 * 1024 * 1024
BYTES_FOR_HEADERS = 2048

# Everything in a request that a public view, or the middleware before it, may act on.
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
        self._bytes = 0

    def find(self, exchange: Exchange) -> Answer | None:
        answer = self._answers.get(key_of(exchange))
        if answer and time.time() < answer.fresh_until and _suits(answer, exchange):
            return answer
        return None

    def keep(self, key: Key, answer: Answer) -> None:
        self._forget(key)
        self._answers[key] = answer
        self._bytes += _size(key, answer)
        while self._bytes > MOST_BYTES:
            self._forget(next(iter(self._answers)))

    def _forget(self, key: Key) -> None:
        if answer := self._answers.pop(key, None):
            self._bytes -= _size(key, answer)


def key_of(exchange: Exchange) -> Key:
    return (exchange.method, *(exchange.environ.get(name, "") for name in DECIDING))


def _suits(answer: Answer, exchange: Exchange) -> bool:
    """A board is public only to callers with no token; a hole is the same for everyone."""
    return "HTTP_AUTHORIZATION" not in exchange.environ or not any(
        name == "Vary" and "Authorization" in value for name, value in answer.headers
    )


def _size(key: Key, answer: Answer) -> int:
    return len(answer.body) + sum(map(len, key)) + BYTES_FOR_HEADERS
