"""The life of a message: it is claimed, attempted, and then finished or put back for later."""

import logging
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, F, Q, QuerySet
from django.utils import timezone

from notifications import mail
from notifications.models import Format, Hold, Message, QueuedNews, Reminder, State, Webhook
from notifications.outcomes import SLACK_REFUSES_MESSAGE, SLACK_REFUSES_WEBHOOK, Outcome

logger = logging.getLogger(__name__)

# If the sender dies during an attempt, the message falls due again after this long.
CLAIM = timedelta(seconds=50)
RETRY_SECONDS = [10, 60, 5 * 60, 15 * 60, 30 * 60, 60 * 60, 2 * 60 * 60, 4 * 60 * 60]
LONGEST_WAIT_SECONDS = 24 * 60 * 60
SLACK_SECONDS_APART = 1
#: With these a push service says that the browser has ended its subscription.
UNSUBSCRIBED = (404, 410)
KEPT_FOR = timedelta(days=7)


def due() -> QuerySet[Message]:
    now = timezone.now()
    ready = Q(webhook=None) | Q(webhook__ready_at__lte=now)
    return _sendable().filter(ready, due_at__lte=now).select_related("webhook")


def claim(message: Message) -> bool:
    """Two senders may pick the same message. The one whose UPDATE changes it gets to send it."""
    unclaimed = _sendable().filter(pk=message.pk, due_at=message.due_at)
    message.attempts += 1
    return bool(unclaimed.update(due_at=timezone.now() + CLAIM, attempts=F("attempts") + 1))


def drop(messages: QuerySet[Message], reason: str) -> None:
    _finish(messages, State.DROPPED, reason)


@transaction.atomic
def record(message: Message, outcome: Outcome) -> None:
    now = timezone.now()
    if message.webhook_id:
        _record_on_webhook(message.webhook_id, message, outcome, now)
    row = Message.objects.filter(pk=message.pk, state=State.WAITING)
    if not outcome.error:
        _finish(row, State.SENT, "")
    elif message.is_push and outcome.status in UNSUBSCRIBED:
        Reminder.objects.filter(pk=message.content["reminder"]).delete()
        _finish(row, State.DROPPED, "The browser had ended its subscription.")
    elif now >= message.expires_at or outcome.refusal in SLACK_REFUSES_MESSAGE:
        _finish(row, State.FAILED, outcome.error)
        logger.warning("Gave up on the %s. %s", message, outcome.error)
    else:
        seconds: float = RETRY_SECONDS[min(message.attempts, len(RETRY_SECONDS)) - 1]
        if message.is_push:  # A webhook's wait is kept on the webhook.
            seconds = min(max(seconds, outcome.wait_seconds), LONGEST_WAIT_SECONDS)
        delay = timedelta(seconds=seconds)
        row.update(due_at=min(now + delay, message.expires_at), error=outcome.error)


def remove_old() -> None:
    cutoff = timezone.now() - KEPT_FOR
    Message.objects.filter(created_at__lt=cutoff).delete()
    QueuedNews.objects.filter(created_at__lt=cutoff).delete()


def _sendable() -> QuerySet[Message]:
    return Message.objects.filter(~Exists(Hold.objects.all()))


def _finish(messages: QuerySet[Message], state: State, error: str) -> None:
    messages.filter(state=State.WAITING).update(state=state, error=error, due_at=None, content={})


def _record_on_webhook(webhook_id: UUID, message: Message, outcome: Outcome, now: datetime) -> None:
    webhook = Webhook.objects.select_for_update(no_key=True).filter(pk=webhook_id).first()
    if webhook is None:
        return  # Its owner removed it during the attempt.
    webhook.last_event, webhook.last_attempt_at = message.event, now
    webhook.last_status, webhook.last_error = outcome.status, outcome.error
    pause = SLACK_SECONDS_APART if webhook.format == Format.SLACK else 0
    wait = min(max(pause, outcome.wait_seconds), LONGEST_WAIT_SECONDS)
    webhook.ready_at = now + timedelta(seconds=wait)
    if not outcome.error:
        webhook.last_success_at = now
    elif webhook.active and (_is_gone(webhook, outcome) or _failed_all_day(webhook, message, now)):
        webhook.disabled_at = now
        _finish(Message.objects.filter(pk=message.pk), State.FAILED, outcome.error)
        drop(webhook.messages.all(), "The webhook was switched off.")
        mail.queue_webhook_notice(webhook)
        logger.info("Switched off webhook %s. %s", webhook.pk, outcome.error)
    webhook.save()


def _is_gone(webhook: Webhook, outcome: Outcome) -> bool:
    """Standard Webhooks says to stop at a 410, Discord at a 404, and Slack in words."""
    return (
        outcome.status == 410
        or (outcome.status == 404 and webhook.format == Format.DISCORD)
        or outcome.refusal in SLACK_REFUSES_WEBHOOK
    )


def _failed_all_day(webhook: Webhook, message: Message, now: datetime) -> bool:
    """A single attempt proves nothing: this site may have been down until the message expired."""
    took_another = webhook.last_success_at and webhook.last_success_at > message.created_at
    return now >= message.expires_at and message.attempts > 1 and not took_another
