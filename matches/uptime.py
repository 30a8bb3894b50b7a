"""Whether players could reach the service as a shot clock ended.

While any match is being played, each web process confirms every second that it is serving.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from api import arrivals
from api.sql import read, write
from matches.models import Match, Uptime
from matches.state import SETTLING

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


def hold_cards() -> None:
    """Keep other processes from turning any card whose clock a line that queues here has beaten.

    A match that is locked is passed over: a line that holds its lock does the same for it.
    """
    now = timezone.now()
    ending = Match.objects.filter(turns_at__gte=arrivals.heard_until(), due_at__lt=now + SETTLING)
    if ending.exists():
        with transaction.atomic():
            free = ending.select_for_update(no_key=True, skip_locked=True)
            held = Match.objects.filter(pk__in=list(free.values_list("pk", flat=True)))
            held.update(due_at=now + 2 * SETTLING)


def was_away_over(deadline: datetime, now: datetime) -> bool:
    stored = Uptime.objects.first()
    if stored is None or abs(now - stored.confirmed_at) > FORGOTTEN_AFTER:
        return False
    return now - stored.confirmed_at > LONGEST_SILENCE or stored.since + RECONNECTING > deadline
