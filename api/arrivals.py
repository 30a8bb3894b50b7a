"""The lines of play that have reached this process, and are not yet stored.

A shot clock is read against these, so that no time spent in our queues is charged to a player.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from threading import Lock
from wsgiref.types import WSGIEnvironment

from django.utils import timezone

#: Longer than a request may queue in the front. One that is stuck holds no clock beyond this.
LONGEST_HOLD = timedelta(seconds=4)

_arrived_at: dict[int, datetime] = {}  # Oldest first.
_lock = Lock()


@contextmanager
def in_hand(request: WSGIEnvironment) -> Iterator[None]:
    """The front and then the view each enter this. The first entry and the first exit count."""
    with _lock:
        _arrived_at.setdefault(id(request), timezone.now())
    try:
        yield
    finally:
        with _lock:
            _arrived_at.pop(id(request), None)


def heard_until() -> datetime:
    """Every line that arrived before this moment has been dealt with."""
    now = timezone.now()
    with _lock:
        oldest = next(iter(_arrived_at.values()), now)
    return max(oldest, now - LONGEST_HOLD)
