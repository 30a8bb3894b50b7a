"""Telling the matches how this process is serving, so that its troubles cost nobody a card."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

from django.db import Error, close_old_connections
from django.utils import timezone

from api import arrivals
from matches import uptime
from ops.front.pools import Pool

TICK = timedelta(seconds=0.1)
"""A line that waits is noticed within two of these, before another process turns its card."""


async def confirm_for_ever(play: Pool) -> None:
    was_away, confirm_at, thread = True, 0.0, ThreadPoolExecutor(1, "uptime")
    while True:
        if play.has_shed_urgent or confirm_at <= time.monotonic():
            confirm = partial(uptime.confirm, was_away=was_away or play.has_shed_urgent)
            play.has_shed_urgent = False
            was_away = not await asyncio.wrap_future(thread.submit(_succeeds, confirm))
            confirm_at = time.monotonic() + uptime.CONFIRM_EVERY.total_seconds()
        if arrivals.heard_until() < timezone.now() - TICK:
            await asyncio.wrap_future(thread.submit(_succeeds, uptime.hold_cards))
        await asyncio.sleep(TICK.total_seconds())


def _succeeds(job: Callable[[], None]) -> bool:
    try:
        job()
    except Error:
        return False  # The readiness probe and the requests that fail report this.
    finally:
        close_old_connections()
    return True
