"""Finding what has changed, for all the streams of a web process at once.

The database is the only channel between processes. Each tick makes one query for each feed, and
whatever has a new version, or a deadline that has passed, gets one snapshot for all its viewers.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from django.db import close_old_connections
from django.utils import timezone

from api.database import keep_own_connection
from api.problems import DATABASE_DOWN
from api.streams import Feed, Snapshot, Version, event
from ops.front.streams import Stream

logger = logging.getLogger(__name__)

T = TypeVar("T")
Subject = tuple[Feed[Any], Hashable]

TICK_SECONDS = 0.1
SHORTEST_REST_SECONDS = 0.02
MOST_OF_A_CORE = 0.1
"""The ticks slow down sooner than take more than this."""
RETRY_SECONDS = 1
SNAPSHOT_THREADS = 4


class Watcher:
    def __init__(self) -> None:
        self._streams: dict[Subject, set[Stream]] = {}
        self._refreshing: dict[Subject, asyncio.Task[None]] = {}
        self._ticking: asyncio.Task[None] | None = None
        self._woken = asyncio.Event()
        self._is_closed = False
        # A snapshot may wait for a lock, which must not delay the tick.
        self._tick_thread = ThreadPoolExecutor(1, "versions", keep_own_connection)
        self._snapshot_threads = ThreadPoolExecutor(SNAPSHOT_THREADS, "snapshots")

    @contextmanager
    def watching(self, stream: Stream) -> Iterator[None]:
        subject = stream.subscription.feed, stream.subscription.key
        self._streams.setdefault(subject, set()).add(stream)
        if self._is_closed:
            stream.end()
        elif self._ticking is None or self._ticking.done():
            self._ticking = asyncio.create_task(self._tick_while_watched())
        try:
            yield
        finally:
            self._streams[subject].remove(stream)
            if not self._streams[subject]:
                del self._streams[subject]

    def wake(self) -> None:
        """Tick now. Any thread may call this."""
        if self._ticking and not self._ticking.done() and not self._woken.is_set():
            self._ticking.get_loop().call_soon_threadsafe(self._woken.set)

    def close(self) -> None:
        self._is_closed = True
        for streams in self._streams.values():
            for stream in streams:
                stream.end()

    async def _tick_while_watched(self) -> None:
        while self._streams:
            self._woken.clear()
            rest = RETRY_SECONDS * 1.0
            with _failures_logged():
                subjects = list(self._streams)
                versions, cpu = await _on(self._tick_thread, partial(_read_versions, subjects))
                self._refresh_what_changed(versions)
                rest = max(SHORTEST_REST_SECONDS, cpu / MOST_OF_A_CORE - cpu)
            await asyncio.sleep(rest)
            with suppress(TimeoutError):
                async with asyncio.timeout(TICK_SECONDS - rest):
                    await self._woken.wait()

    def _refresh_what_changed(self, versions: Mapping[Subject, Version | None]) -> None:
        now = timezone.now()
        for subject, version in versions.items():
            if subject not in self._streams:
                continue
            oldest = min(stream.version for stream in self._streams[subject])
            if version and version.number <= oldest and (version.due_at or now) >= now:
                continue
            if under_way := self._refreshing.get(subject):
                # That snapshot may be from before this change, so look again as soon as it is sent.
                under_way.add_done_callback(lambda _: self._woken.set())
            else:
                self._refreshing[subject] = asyncio.create_task(self._refresh(subject))

    async def _refresh(self, subject: Subject) -> None:
        streams = list(self._streams.get(subject, ()))
        viewers = {stream.subscription.viewer for stream in streams}
        try:
            with _failures_logged():
                shown = await _on(self._snapshot_threads, partial(_events, subject, viewers))
                for stream in streams:
                    if own_event := shown.data.get(stream.subscription.viewer):
                        stream.offer(shown.version, own_event)
                    if shown.is_last or not own_event:
                        stream.end()
                return
            await asyncio.sleep(RETRY_SECONDS)
        finally:
            del self._refreshing[subject]


def _read_versions(subjects: list[Subject]) -> tuple[dict[Subject, Version | None], float]:
    """The versions, and the CPU seconds that reading them took."""
    started = time.thread_time()
    keys: dict[Feed[Any], list[Hashable]] = defaultdict(list)
    for feed, key in subjects:
        keys[feed].append(key)
    found = {feed: feed.versions(keys[feed]) for feed in keys}
    versions = {(feed, key): found[feed].get(key) for feed, key in subjects}
    return versions, time.thread_time() - started


def _events(subject: Subject, viewers: set[Any]) -> Snapshot:
    """A snapshot whose data for each viewer is an event, ready to send."""
    feed, key = subject
    snapshot = feed.snapshot(key, viewers) or Snapshot(0, {})
    events = {viewer: event(snapshot.version, data) for viewer, data in snapshot.data.items()}
    return snapshot._replace(data=events)


async def _on(threads: Executor, job: Callable[[], T]) -> T:
    def run() -> T:
        try:
            return job()
        finally:
            close_old_connections()

    return await asyncio.wrap_future(threads.submit(run))


@contextmanager
def _failures_logged() -> Iterator[None]:
    """Streams outlast a failure: they stay open, and catch up when it is over."""
    try:
        yield
    except DATABASE_DOWN as error:
        logger.warning("Streams are waiting for the database: %s", error)
    except Exception:
        logger.exception("A stream's feed failed.")
