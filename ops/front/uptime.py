"""Telling the matches that this process is serving, so that an outage costs nobody a card."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.db import Error, close_old_connections

from matches import uptime


async def confirm_for_ever() -> None:
    was_away, thread = True, ThreadPoolExecutor(1, "uptime")
    while True:
        was_away = not await asyncio.wrap_future(thread.submit(_confirm, was_away))
        await asyncio.sleep(uptime.CONFIRM_EVERY.total_seconds())


def _confirm(was_away: bool) -> bool:
    try:
        uptime.confirm(was_away=was_away)
    except Error:
        return False  # The readiness probe and the requests that fail report this.
    finally:
        close_old_connections()
    return True
