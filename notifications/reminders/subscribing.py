"""What a player can do with their reminders."""

from datetime import UTC, datetime, time, timedelta
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound, ValidationError

from accounts import players
from accounts.models import Player, Token
from api.database import give_back_connection
from notifications import addresses
from notifications.models import Push, Reminder
from notifications.reminders import pushes
from notifications.webhooks import LimitReached

MAX_PER_PLAYER = 10
HOUR = timedelta(hours=1)


def subscribe(
    token: Token, *, endpoint: str, hour: int, time_zone: str, **fields: str
) -> tuple[Reminder, bool]:
    """The reminder, and whether it is new. An hour that has just begun counts for today."""
    give_back_connection()
    try:
        addresses.check_url(endpoint)
    except addresses.BadAddress as refusal:
        raise ValidationError({"subscription": [str(refusal)]}) from None
    due_at = next_time(hour, time_zone, after=timezone.now() - HOUR)
    with transaction.atomic():
        player = players.lock_active(token.player)
        if not player.tokens.filter(pk=token.pk).exists():
            raise NotFound(_("That device is no longer signed in."))
        if player.reminders.exclude(endpoint=endpoint).count() >= MAX_PER_PLAYER:
            raise LimitReached(
                _("Only {n} devices can be reminded. End one first.").format(n=MAX_PER_PLAYER)
            )
        # An endpoint is one browser, which someone else may have used before.
        Reminder.objects.filter(endpoint=endpoint).exclude(player=player).delete()
        reminder = player.reminders.filter(endpoint=endpoint).first()
        chosen = {"token": token, "hour": hour, "time_zone": time_zone, "due_at": due_at, **fields}
        if reminder is None:
            return player.reminders.create(endpoint=endpoint, **chosen), True
        player.reminders.filter(pk=reminder.pk).update(**chosen)
        reminder.refresh_from_db()
        return reminder, False


def next_time(hour: int, time_zone: str, *, after: datetime) -> datetime:
    """An hour that the clocks repeat comes the first time, and one that they skip an hour on."""
    zone = ZoneInfo(time_zone)
    today = after.astimezone(zone).date()
    days = (today + timedelta(days=ahead) for ahead in range(3))
    times = (datetime.combine(day, time(hour), zone).astimezone(UTC) for day in days)
    return next(each for each in times if each > after)


def end(player: Player, reminder_id: UUID) -> None:
    _own(player, reminder_id).delete()


def test(player: Player, reminder_id: UUID) -> Reminder:
    reminder = _own(player, reminder_id)
    pushes.message(Push.TEST, reminder.pk, timezone.now() + pushes.TEST_LIFETIME).save()
    return reminder


def take_guests_reminders(guest: Player, token: Token) -> None:
    """They pass to the sign-in that replaces the guest's. Both players are locked."""
    own = token.player.reminders.all()
    room = max(0, MAX_PER_PLAYER - own.count())
    moving = guest.reminders.exclude(endpoint__in=own.values("endpoint"))[:room]
    Reminder.objects.filter(pk__in=moving.values("pk")).update(player=token.player, token=token)
    guest.reminders.all().delete()


def _own(player: Player, reminder_id: UUID) -> Reminder:
    if reminder := player.reminders.filter(pk=reminder_id).first():
        return reminder
    raise NotFound(_("You have no such reminder."))
