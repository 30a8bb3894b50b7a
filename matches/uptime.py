"""Whether players could reach the service as a shot clock ended.

While any match is being played, each web process confirms every second that it is serving.
"""

from datetime import datetime, timedelta

from django.utils import timezone

from api.sql import read, write
from matches.models import Uptime

CONFIRM_EVERY = timedelta(seconds=1)
LONGEST_SILENCE = timedelta(seconds=3)
#: Clients need this long after an outage to come back and send their lines.
RECONNECTING = timedelta(seconds=5)
#: A plain WSGI server confirms nothing, so an old record must not stop its clocks for ever.
FORGOTTEN_AFTER = timedelta(hours=1)


def confirm(*, was_away: bool) -> None:
    """It runs every second, also while nothing is played, so its usual statements are plain SQL."""
    live = "SELECT 1 FROM matches_match WHERE finished_at IS NULL AND status = 'playing' LIMIT 1"
    if not read(live):
        return
    now = timezone.now()
    unbroken = "UPDATE matches_uptime SET confirmed_at = %s WHERE confirmed_at BETWEEN %s AND %s"
    if was_away or not write(unbroken, now, now - LONGEST_SILENCE, now + LONGEST_SILENCE):
        Uptime.objects.update_or_create(id=1, defaults={"since": now, "confirmed_at": now})


def was_away_over(deadline: datetime, now: datetime) -> bool:
    stored = Uptime.objects.first()
    if stored is None or abs(now - stored.confirmed_at) > FORGOTTEN_AFTER:
        return False
    return now - stored.confirmed_at > LONGEST_SILENCE or stored.since + RECONNECTING > deadline
