"""Putting the reminders that have fallen due in the outbox, each once."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from daily import schedule
from matches.models import Match, MatchStatus
from notifications.models import Message, Push, QueuedNews, Reminder
from notifications.reminders import pushes
from notifications.reminders.subscribing import next_time

BATCH = 500
#: After an outage a reminder may be this late. Any later, and it could wake someone.
LATEST = timedelta(hours=2)
TEE_TIME_NOTICE = timedelta(minutes=10)


def queue_reminders() -> None:
    _queue_tee_times(timezone.now())
    while _queue_days(timezone.now()):
        pass


@transaction.atomic
def _queue_days(now: datetime) -> bool:
    """Returns whether any were due. A row that someone else holds is left for the next run."""
    due = Reminder.objects.filter(due_at__lte=now).select_for_update(skip_locked=True)
    if not (reminders := list(due[:BATCH])):
        return False
    today = schedule.today()
    played = pushes.who_played([reminder.player_id for reminder in reminders], today)
    messages = []
    for reminder in reminders:
        expires_at = reminder.due_at + LATEST
        if now < expires_at and reminder.reminded_on != today and reminder.player_id not in played:
            messages.append(pushes.message(Push.DAY, reminder.pk, expires_at))
            reminder.reminded_on = today
        reminder.due_at = next_time(reminder.hour, reminder.time_zone, after=now)
    Message.objects.bulk_create(messages)
    Reminder.objects.bulk_update(reminders, ["due_at", "reminded_on"])
    return True


def _queue_tee_times(now: datetime) -> None:
    """A player who joins late is still told, and so is everyone again if the time is moved."""
    soon = Match.objects.filter(
        status=MatchStatus.OPEN, due_at__range=(now, now + TEE_TIME_NOTICE), starts_at=F("due_at")
    )
    for match_id, starts_at in soon.values_list("pk", "due_at"):
        assert starts_at is not None
        seated = Reminder.objects.filter(player__seats__match=match_id)
        keys = {
            f"tee:{match_id.hex}:{starts_at.timestamp():.0f}:{reminder_id.hex}": reminder_id
            for reminder_id in seated.values_list("pk", flat=True)
        }
        for key in keys.keys() - QueuedNews.objects.in_bulk(keys).keys():
            with transaction.atomic():
                if QueuedNews.objects.get_or_create(key=key)[1]:
                    pushes.message(Push.TEE_TIME, keys[key], starts_at, match=match_id).save()
