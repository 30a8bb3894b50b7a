"""Server-sent events: a stream of snapshots of something that changes, such as a match.

An ordinary view admits a stream, so that tokens, limits and logs apply, and answers with the first
event. The front (`ops.front`) then holds the connection and sends the later ones. With no front,
as under a plain WSGI server, the stream ends after its first event and the client asks again.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Mapping
from datetime import datetime
from typing import Any, Generic, NamedTuple, TypeVar

from django.dispatch import Signal
from django.http import HttpResponse
from rest_framework.exceptions import NotFound
from rest_framework.request import Request

from api.rendering import to_json
from api.throttling import address_of

Key = TypeVar("Key", bound=Hashable)

HOLD_STREAM = "golf.hold_stream"
"""In a request's META: the front's function that takes a `Subscription`, or raises a refusal."""

changed = Signal()


class Version(NamedTuple):
    number: int
    due_at: datetime | None = None
    """When the clock alone will next change it. The front takes a snapshot then.

    A change that moves this is sent at once. Others may wait a little, if there is a crowd to tell.
    """


class Snapshot(NamedTuple):
    version: int
    data: Mapping[Any, Any]
    """What each viewer sees. A viewer who is left out may not see it, and their streams end."""
    is_last: bool = False
    key: Hashable = None
    """If this is another key than was asked for, the streams follow that one from now on."""


class Feed(ABC, Generic[Key]):
    """One kind of thing that can be watched. A viewer is a player's id, or None with no token."""

    @abstractmethod
    def versions(self, keys: Collection[Key]) -> Mapping[Key, Version]:
        """One query, which each web process makes every few seconds for all that it watches."""

    def recent_versions(self, keys: Collection[Key], seconds: float) -> Mapping[Key, Version]:
        """At least those that changed in the last `seconds`. It is asked ten times a second."""
        return self.versions(keys)

    @abstractmethod
    def snapshot(self, key: Key, viewers: Collection[Any]) -> Snapshot | None:
        """Bring it up to date with the clock, and show it to these viewers. None if it is gone."""

    def snapshots(self, viewers: Mapping[Key, Collection[Any]]) -> Mapping[Key, Snapshot]:
        """Many at once, as they stand, waiting for no lock. One left out is asked for by itself."""
        return {}


class Subscription(NamedTuple):
    feed: Feed[Any]
    key: Hashable
    viewer: Any
    address: str
    version: int
    """The version of the first event."""


def stream_response(request: Request, feed: Feed[Key], key: Key) -> HttpResponse:
    viewer = request.user.pk if request.user else None
    snapshot = feed.snapshot(key, [viewer])
    if snapshot is None or viewer not in snapshot.data:
        raise NotFound
    hold: Callable[[Subscription], None] | None = request.META.get(HOLD_STREAM)
    if hold and request.method == "GET" and not snapshot.is_last:
        hold(Subscription(feed, snapshot.key or key, viewer, address_of(request), snapshot.version))
    return HttpResponse(
        event(snapshot.version, snapshot.data[viewer]),
        content_type="text/event-stream",
        headers={"X-Accel-Buffering": "no"},  # Tells nginx to pass each event on at once.
    )


def event(version: int, data: Any) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (version, to_json(data))


def wake() -> None:
    """Have this process read the versions now. Other processes notice at their next tick."""
    changed.send(sender=None)
