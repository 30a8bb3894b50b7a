"""The ASGI application: what happens to a request, from its first byte to its last."""

import asyncio
import re
import signal
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.utils.translation import gettext_noop
from rest_framework.exceptions import APIException

from api import arrivals, streams
from api.database import keep_own_connection
from api.errors import SOLVER_BUSY, BodyTooSlow
from api.screening import body_limit
from ops.front.answers import Answer, ask_django, own_answer, send_without_django
from ops.front.downloads import Downloads
from ops.front.exchange import Exchange, Message, Receive, Send
from ops.front.pools import Pool
from ops.front.public_answers import PublicAnswers
from ops.front.refusals import TOO_SLOW, Refusals
from ops.front.sharing import Caller, Callers, Places
from ops.front.streams import Stream, StreamLimits
from ops.front.uptime import confirm_for_ever
from ops.front.watcher import Watcher
from ops.monitoring.health import liveness

BODY_SECONDS = 10
LARGE_BODIES_AT_ONCE = 64
"""Bodies that may be larger than the API's limit, which only the admin's forms are."""
PROBE_SECONDS = 2

PROBES = ("/readyz", "/metrics")
COACHING = re.compile(rf"{settings.API_ROOT}games/[^/]+/(hint|review)/?")
SUBMISSION = re.compile(rf"{settings.API_ROOT}games/[^/]+/(score|moves|ready)/?")


class Front:
    def __init__(self, django: WSGIApplication) -> None:
        self.django = django
        self.play = Pool("play", threads=settings.GOLF_THREADS, queue_length=1024, wait_seconds=2.5)
        # Threads share the GIL about evenly, so even cached hints would take play's time if there
        # were many. There is one for each solver, and one that gets the next question ready.
        self.coaching = Pool(
            "coaching",
            threads=settings.GOLF_SOLVERS + 1,
            queue_length=128,
            wait_seconds=settings.SOLVER_PATIENCE_SECONDS,
            refusal=SOLVER_BUSY,
        )
        # A process hashes one password at a time. The other threads do their queries meanwhile.
        self.passwords = Pool("passwords", threads=3, queue_length=256, wait_seconds=4)
        self.probes = Pool(
            "probes",
            threads=1,
            queue_length=64,
            wait_seconds=PROBE_SECONDS,
            initializer=partial(keep_own_connection, PROBE_SECONDS),
        )
        self.public_answers, self.downloads = PublicAnswers(), Downloads()
        self.watcher, self.stream_limits = Watcher(), StreamLimits()
        self.refusals = Refusals()
        self.callers = Callers()
        self.large_bodies = Places(
            LARGE_BODIES_AT_ONCE,
            gettext_noop("Too many large forms are arriving. Try again shortly."),
        )

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        exchange = Exchange(scope, receive, send)
        if exchange.path == "/healthz":
            await send_without_django(exchange, own_answer(liveness()))
        elif answer := await self.public_answers.find(exchange):
            await send_without_django(exchange, answer)
        else:
            caller = self.callers.of(exchange.environ)
            try:
                with self._room_for_body(exchange, caller):
                    await _read_body(exchange)
                    await self._pass_to_django(exchange, caller)
            except APIException as error:
                await self.refusals.send(exchange, error)
            except ConnectionResetError:
                return  # The client left in the middle of its body.

    def _room_for_body(self, exchange: Exchange, caller: Caller) -> AbstractContextManager[None]:
        length, limit = exchange.expected_length, body_limit(exchange.path)
        is_large = settings.API_BODY_LIMIT < (limit if length is None else length) <= limit
        return self.large_bodies.one_for(caller) if is_large else nullcontext()

    async def _pass_to_django(self, exchange: Exchange, caller: Caller) -> None:
        admitted: list[streams.Subscription] = []

        def hold(subscription: streams.Subscription) -> None:
            self.stream_limits.take_place(subscription)
            admitted.append(subscription)

        exchange.environ[streams.HOLD_STREAM] = hold
        ask = partial(ask_django, self.django, exchange.environ)
        urgent = bool(SUBMISSION.fullmatch(exchange.path))
        try:
            with arrivals.in_hand(exchange.environ) if urgent else nullcontext():
                answer = await self.public_answers.fetch(
                    exchange, self._pool_for(exchange).run(ask, caller, urgent=urgent)
                )
            self.callers.learn_from(exchange.environ)
            if admitted and answer.status == 200:
                await self._hold_stream(exchange, answer, Stream(admitted[0]))
            elif answer.download is not None:
                caller = self.callers.of(exchange.environ)
                await self.downloads.send(exchange, caller, answer, answer.download)
            else:
                await exchange.answer(answer.status, answer.headers, answer.body)
        finally:
            for subscription in admitted:
                self.stream_limits.give_back_place(subscription)

    def _pool_for(self, exchange: Exchange) -> Pool:
        if exchange.path in PROBES:
            return self.probes
        if COACHING.fullmatch(exchange.path):
            return self.coaching
        # This finds every form and route that takes a password, without a list of them.
        return self.passwords if b"password" in exchange.body else self.play

    async def _hold_stream(self, exchange: Exchange, first: Answer, stream: Stream) -> None:
        headers = first.headers_without("Content-Length")
        with self.watcher.watching(stream):
            await exchange.answer_in_parts(first.status, headers, stream.events(first.body))

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        self._end_streams_on(signal.SIGTERM)
        self._end_streams_on(signal.SIGINT)
        confirming = asyncio.create_task(confirm_for_ever(self.play))
        await send({"type": "lifespan.startup.complete"})
        await receive()
        confirming.cancel()
        await send({"type": "lifespan.shutdown.complete"})

    def _end_streams_on(self, stop_signal: signal.Signals) -> None:
        """ASGI announces a shutdown only once every response has ended, so listen for it here."""
        loop, servers_handler = asyncio.get_running_loop(), signal.getsignal(stop_signal)

        def handle(*arguments: object) -> None:
            loop.call_soon_threadsafe(self.watcher.close)
            servers_handler(*arguments)  # type: ignore[arg-type, misc, operator]

        if callable(servers_handler):
            signal.signal(stop_signal, handle)


async def _read_body(exchange: Exchange) -> None:
    length, limit = exchange.expected_length, body_limit(exchange.path)
    if length is None or 0 < length <= limit:  # Django refuses a longer one by its length alone.
        try:
            async with asyncio.timeout(BODY_SECONDS):
                await exchange.read_body(limit)
        except TimeoutError:
            raise BodyTooSlow(TOO_SLOW.format(n=BODY_SECONDS)) from None
