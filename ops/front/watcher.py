"""Finding what has changed, for all the streams of a web process at once.

The database is the only channel between processes. Each tick asks it what has changed lately, and
all that has a new version gets its snapshots in one batch. Whatever has a deadline that has passed
is looked at by itself, since that may wait for a lock.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import TypeVar
from uuid import UUID

from django.db import close_old_connections

from api import arrivals
from api.database import keep_own_connection
from api.problems import DATABASE_DOWN
from api.streams import Snapshot, Version, Viewer, event, woken
from matches import watching
from matches.hosts import ROLL_CALL
from ops.front.streams import Stream

logger = logging.getLogger(__name__)

T = TypeVar("T")

TICK_SECONDS = 0.1
REST_PER_CHANGE_SECONDS = 0.05
"""A change made in this process brings the next tick forward, but less so after a busy tick."""
REST_PER_STREAM_SECONDS = 0.02
"""How long a lesser change waits after the last event, for each stream that it would be sent to."""
LONGEST_WAIT_SECONDS = 2
COMMIT_SECONDS = 0.5
"""A tick looks back this much further than the last one, for changes not yet committed then."""
READ_ALL_SECONDS = 3
"""Every version is read this often, which finds a slower commit, and whatever has been deleted."""
RETRY_SECONDS = 1
BATCH = 100
SNAPSHOT_THREADS = 4


@dataclass(eq=False)
class Subject:
    """One match that is watched."""

    key: UUID
    streams: set[Stream] = field(default_factory=set)
    version: Version | None = None
    """None until it has been read, and if it is gone."""
    is_behind: bool = False
    is_refreshing: bool = False
    rests_until: float = 0

    @property
    def viewers(self) -> set[Viewer]:
        return {stream.subscription.viewer for stream in self.streams}

    def is_due(self, now: datetime) -> bool:
        return self.version is not None and (self.version.due_at or now) < now

    def learn(self, version: Version) -> None:
        if self.version is None or version.stage != self.version.stage:
            self.rests_until = 0
        self.version = version
        self.compare()

    def compare(self) -> None:
        number = self.version.number if self.version else 0
        self.is_behind = any(stream.version < number for stream in self.streams)


class Watcher:
    def __init__(self) -> None:
        # A snapshot may wait for a lock, which must not delay the tick.
        self._tick_thread = ThreadPoolExecutor(1, "versions", keep_own_connection)
        self._snapshot_threads = ThreadPoolExecutor(SNAPSHOT_THREADS, "snapshots")
        self.subjects: dict[UUID, Subject] = {}
        self._ticking: asyncio.Task[None] | None = None
        self._refreshes: set[asyncio.Task[None]] = set()
        self._is_closed = False
        self._read_at = self._read_all_at = -float("inf")
        self._next_roll_call = 0.0

    @contextmanager
    def watching(self, stream: Stream) -> Iterator[None]:
        self._add(stream)
        if self._is_closed:
            stream.end()
        try:
            yield
        finally:
            self._remove(stream)

    def close(self) -> None:
        self._is_closed = True
        for subject in self.subjects.values():
            for stream in subject.streams:
                stream.end()

    def _add(self, stream: Stream) -> None:
        subject = self.subjects.setdefault(stream.key, Subject(stream.key))
        subject.streams.add(stream)
        subject.compare()
        if self._ticking is None or self._ticking.done():
            self._ticking = asyncio.create_task(self._tick_while_watched())

    def _remove(self, stream: Stream) -> None:
        streams = self.subjects[stream.key].streams
        streams.remove(stream)
        if not streams:
            del self.subjects[stream.key]

    async def _tick_while_watched(self) -> None:
        while self.subjects:
            woken.clear()
            began, rest = time.monotonic(), RETRY_SECONDS * 1.0
            with _failures_logged():
                rest = min(TICK_SECONDS, REST_PER_CHANGE_SECONDS * max(1, await self._tick()))
            await asyncio.sleep(began + rest - time.monotonic())
            if (seconds := began + TICK_SECONDS - time.monotonic()) > 0:
                await asyncio.wrap_future(self._tick_thread.submit(woken.wait, seconds))

    async def _tick(self) -> int:
        """Returns how many subjects had a change to send."""
        now = arrivals.heard_until()
        # Before the read, in which another's look may already have put the deadline off.
        for subject in self.subjects.values():
            if subject.is_due(now):
                self._refresh_alone(subject)
        await self._read_versions()
        if (moment := time.monotonic()) >= self._next_roll_call:
            self._next_roll_call = moment + ROLL_CALL.total_seconds()
            self._in_background(self._call_the_roll())
        behind = [
            subject
            for subject in self.subjects.values()
            if subject.is_behind and not subject.is_refreshing and subject.rests_until <= moment
        ]
        for start in range(0, len(behind), BATCH):
            await self._refresh_together(behind[start : start + BATCH])
        return len(behind)

    async def _read_versions(self) -> None:
        began, subjects = time.monotonic(), dict(self.subjects)
        reads_all = began - self._read_all_at >= READ_ALL_SECONDS
        named = {key for key, each in subjects.items() if reads_all or each.version is None}

        def read() -> Mapping[UUID, Version]:
            found = dict(watching.versions(named)) if named else {}
            if len(named) < len(subjects):
                seconds = time.monotonic() - self._read_at + COMMIT_SECONDS
                found |= watching.recent_versions(subjects.keys(), seconds)
            return found

        versions = await _on(self._tick_thread, read)
        self._read_at = began
        if reads_all:
            self._read_all_at = began
        for key, version in versions.items():
            subjects[key].learn(version)
        for key in named - versions.keys():
            self._refresh_alone(subjects[key])

    async def _refresh_together(self, subjects: list[Subject]) -> None:
        audiences = {subject: list(subject.streams) for subject in subjects}
        viewers = {subject.key: subject.viewers for subject in subjects}
        shown: Mapping[UUID, Snapshot] = {}
        with _failures_logged():  # One damaged subject must not hold the others back.
            shown = await _on(self._tick_thread, partial(_events_of_many, viewers))
        for subject, streams in audiences.items():
            if subject.key in shown:
                self._send(subject, streams, shown[subject.key])
            else:
                self._refresh_alone(subject)

    def _refresh_alone(self, subject: Subject) -> None:
        if not subject.is_refreshing:
            subject.is_refreshing = True
            self._in_background(self._look_at(subject))

    def _in_background(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._refreshes.add(task)  # The loop itself holds a task only weakly.
        task.add_done_callback(self._refreshes.discard)

    async def _call_the_roll(self) -> None:
        viewers = {key: subject.viewers for key, subject in self.subjects.items()}
        with _failures_logged():
            await _on(self._snapshot_threads, partial(watching.note_streams, viewers))

    async def _look_at(self, subject: Subject) -> None:
        streams = list(subject.streams)
        look = partial(_events_of_one, subject.key, subject.viewers)
        try:
            with _failures_logged():
                self._send(subject, streams, await _on(self._snapshot_threads, look))
                subject.version = None  # The look may have moved its deadline.
                return
            await asyncio.sleep(RETRY_SECONDS)
        finally:
            subject.is_refreshing = False

    def _send(self, subject: Subject, streams: list[Stream], shown: Snapshot) -> None:
        """Only to the streams that the snapshot was taken for. A newer one gets the next."""
        for stream in subject.streams.intersection(streams):
            if own_event := shown.data.get(stream.subscription.viewer):
                stream.offer(shown.version, own_event)
            if shown.is_last or not own_event:
                stream.end()
            elif shown.key not in (None, stream.key):
                self._remove(stream)
                stream.key = shown.key
                self._add(stream)
        rest = min(LONGEST_WAIT_SECONDS, REST_PER_STREAM_SECONDS * len(streams))
        subject.rests_until = time.monotonic() + rest
        subject.compare()


def _events_of_many(viewers: Mapping[UUID, set[Viewer]]) -> dict[UUID, Snapshot]:
    return {key: _as_events(snapshot) for key, snapshot in watching.snapshots_of(viewers).items()}


def _events_of_one(key: UUID, viewers: set[Viewer]) -> Snapshot:
    return _as_events(watching.snapshot_of(key, viewers) or Snapshot(0, {}))


def _as_events(snapshot: Snapshot) -> Snapshot:
    """The snapshot, with each viewer's data as an event that is ready to send."""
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
        logger.exception("A match could not be shown to its streams.")
