"""Whether a guest is still with us. A guest has no password, so a lost token is a lost account."""

from datetime import datetime, timedelta

from django.utils import timezone

GONE_AFTER = timedelta(days=60)
# Noting every visit would turn each read into a write.
VISITS_NOTED_EVERY = timedelta(days=1)


def can_act(*, banned: bool, guest: bool, seen_at: datetime | None) -> bool:
    """False for a banned player, and for a guest who has signed out or been away too long."""
    if banned:
        return False
    return not guest or (seen_at is not None and timezone.now() - seen_at < GONE_AFTER)


def is_new_visit(seen_at: datetime | None) -> bool:
    return seen_at is not None and timezone.now() - seen_at > VISITS_NOTED_EVERY
