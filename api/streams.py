"""Server-sent events: a stream of snapshots of a match.

An ordinary view admits a stream, so that tokens, limits and logs apply, and answers with the first
event. The front (`ops.front`) then holds the connection and sends the later ones. With no front,
as under a plain WSGI server, the stream ends after its first event and the client asks again.
"""

from collections.abc import Callable, Mapping
from datetime import datetime
from threading import Event
from typing import Any, NamedTuple
from uuid import UUID

from django.http import HttpResponse
from rest_framework.exceptions import NotFound
from rest_framework.request import Request

from api.rendering import to_json
from api.throttling import address_of

HOLD_STREAM = "golf.hold_stream"
"""In a request's META: the front's function that takes a `Subscription`, or raises a refusal."""

woken = Event()
"""The front waits for this between its ticks."""


class Version(NamedTuple):
    number: int
    due_at: datetime | None = None
    """When the clock alone will next change it. The front takes a snapshot then."""
    stage: object = None
    """A change to this is sent at once. Others may wait a little, if there is a crowd to tell."""


class Viewer(NamedTuple):
    player: UUID | None
    sees_invite_codes: bool = False


class Snapshot(NamedTuple):
    version: int
    data: Mapping[Viewer, Any]
    """What each viewer sees. Those left out are cut off."""
    is_last: bool = False
    key: UUID | None = None
    """If this is another key than was asked for, the streams follow that one from now on."""


class Subscription(NamedTuple):
    key: UUID
    viewer: Viewer
    address: str
    version: int
    """The version of the first event."""


def stream_response(
    request: Request,
    key: UUID,
    viewer: Viewer,
    snapshot_of: Callable[[UUID, list[Viewer]], Snapshot | None],
) -> HttpResponse:
    snapshot = snapshot_of(key, [viewer])
    if snapshot is None or viewer not in snapshot.data:
        raise NotFound
    if snapshot.is_last and request.headers.get("Last-Event-ID") == str(snapshot.version):
        return HttpResponse(status=204)  # This is how an `EventSource` is told not to reconnect.
    hold: Callable[[Subscription], None] | None = request.META.get(HOLD_STREAM)
    if hold and request.method == "GET" and not snapshot.is_last:
        hold(Subscription(snapshot.key or key, viewer, address_of(request), snapshot.version))
    return HttpResponse(
        event(snapshot.version, snapshot.data[viewer]),
        content_type="text/event-stream",
        headers={"X-Accel-Buffering": "no"},  # Tells nginx to pass each event on at once.
    )


def event(version: int, data: Any) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (version, to_json(data))


def wake() -> None:
    """Have this process read the versions now. Other processes notice at their next tick."""
    woken.set()
