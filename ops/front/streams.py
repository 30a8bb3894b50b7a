"""The streams that a web process holds open: how many it admits, and what each one sends."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import AsyncGenerator
from threading import Lock

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.exceptions import Throttled

from api.errors import Unavailable
from api.streams import Subscription

HEARTBEAT = b": \n\n"
HEARTBEAT_SECONDS = 5
LIFETIME_SECONDS = 240, 300
"""A stream ends so that its token is checked again. The spread keeps a crowd from all reconnecting
at once."""
RETRY_SECONDS = 5
TOO_MANY = {
    "player": gettext_lazy("One player can have {n} streams open at once."),
    "address": gettext_lazy("One address can have {n} streams open at once."),
}


class Stream:
    def __init__(self, subscription: Subscription) -> None:
        self.subscription, self.version = subscription, subscription.version
        self.key = subscription.key
        self._unsent: bytes | None = None
        self._has_ended = False
        self._has_news = asyncio.Event()

    def offer(self, version: int, event: bytes) -> None:
        """An event is a whole snapshot, so it replaces one that a slow client has not yet taken."""
        if version > self.version:
            self.version, self._unsent = version, event
            self._has_news.set()

    def end(self) -> None:
        self._has_ended = True
        self._has_news.set()

    async def events(self, first: bytes) -> AsyncGenerator[bytes, None]:
        ends_at = time.monotonic() + random.uniform(*LIFETIME_SECONDS)
        yield first
        while self._unsent or not (self._has_ended or time.monotonic() >= ends_at):
            if self._unsent:
                event, self._unsent = self._unsent, None
                yield event
                continue
            self._has_news.clear()
            try:
                async with asyncio.timeout(min(HEARTBEAT_SECONDS, ends_at - time.monotonic())):
                    await self._has_news.wait()
            except TimeoutError:
                yield HEARTBEAT


class StreamLimits:
    """Views take places from their own threads, so that a refusal is answered and logged there."""

    def __init__(self) -> None:
        self._open: Counter[tuple[str, object]] = Counter()
        self._lock = Lock()

    def take_place(self, subscription: Subscription) -> None:
        with self._lock:
            if self._open["process", None] >= settings.GOLF_STREAMS:
                raise Unavailable(_("The server has too many streams open. Poll for now."))
            for kind, who, most in (
                ("player", subscription.viewer.player, settings.GOLF_STREAMS_PER_PLAYER),
                ("address", subscription.address, settings.GOLF_STREAMS_PER_ADDRESS),
            ):
                if settings.GOLF_RATE_LIMITS and who is not None and self._open[kind, who] >= most:
                    refusal = Throttled(detail=TOO_MANY[kind].format(n=most))
                    refusal.wait = RETRY_SECONDS  # type: ignore[attr-defined]
                    raise refusal
            self._open.update(_counts(subscription))

    def give_back_place(self, subscription: Subscription) -> None:
        with self._lock:
            for count in _counts(subscription):
                self._open[count] -= 1
                if not self._open[count]:
                    del self._open[count]


def _counts(subscription: Subscription) -> list[tuple[str, object]]:
    player = subscription.viewer.player
    return [("process", None), ("player", player), ("address", subscription.address)]
