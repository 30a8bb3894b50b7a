"""Sending what is due. Each attempt has a thread of its own, so a slow one delays no other.

Those threads only talk to the network. The database is used by the thread that starts them.
"""

import logging
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial

from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from api.database import give_back_connection
from community import site
from community.push_key import push_key
from notifications import formats, mail, outbox, posting
from notifications.models import IS_MAIL, IS_PUSH, Message, Push
from notifications.outcomes import Outcome
from notifications.reminders import pushes, web_push

logger = logging.getLogger(__name__)

_CAN_WAIT = Q(event=Push.TEST) | Q(attempts__gt=0)
# Each kind of receiver has its own allowance, so that failing ones cannot crowd out the others.
MOST_AT_ONCE = [
    (IS_MAIL, 4),
    (IS_PUSH & ~_CAN_WAIT, 50),
    (IS_PUSH & _CAN_WAIT, 10),
    (Q(webhook__last_error=""), 150),
    (Q(webhook__last_error__gt=""), 50),
]
POLL_SECONDS = 0.5

_first_attempts = ThreadPoolExecutor(1, thread_name_prefix="mail")


def send_due() -> None:
    """Keep starting the messages that fall due, until none is being sent."""
    running: dict[Future[Outcome], tuple[Message, Q]] = {}
    with ThreadPoolExecutor(sum(most for _, most in MOST_AT_ONCE), "send") as threads:
        while outbox.due().exists() or running:
            for message, kind in _claim_more(list(running.values())):
                if attempt := _prepare(message):
                    running[threads.submit(_run, attempt)] = message, kind
            for finished in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                outbox.record(running.pop(finished)[0], finished.result())


def send_soon(message: Message) -> None:
    """Make the first attempt in this process, which works even while the schedule is stopped."""

    def send() -> None:
        try:
            if outbox.claim(message) and (attempt := _prepare(message)):
                give_back_connection()
                outbox.record(message, _run(attempt))
        finally:
            connection.close()

    transaction.on_commit(lambda: _first_attempts.submit(send))


def _claim_more(running: Collection[tuple[Message, Q]]) -> Iterator[tuple[Message, Q]]:
    """A webhook is sent one message at a time, oldest first."""
    busy = {message.webhook_id for message, _ in running if message.webhook_id}
    for kind, most in MOST_AT_ONCE:
        room = most - sum(running_kind is kind for _, running_kind in running)
        waiting = outbox.due().filter(kind).exclude(webhook__in=busy).order_by("due_at")
        for message in waiting[:room]:
            if message.webhook_id not in busy and outbox.claim(message):
                if message.webhook_id:
                    busy.add(message.webhook_id)
                yield message, kind


def _prepare(message: Message) -> Callable[[], Outcome] | None:
    """The network call that sends a claimed message, or None if the message has been dropped."""
    if message.webhook:
        webhook = message.webhook
        return lambda: posting.post(formats.request_for(webhook, message))
    row = Message.objects.filter(pk=message.pk)
    if timezone.now() > message.expires_at + outbox.CLAIM:
        outbox.drop(row, "It was too late to send it.")
    elif message.is_push:
        if push := pushes.write(message):
            key, contact = push_key(), site.current().contact_url
            expires_at = message.expires_at
            return lambda: posting.post(web_push.request_for(*push, expires_at, key, contact))
        outbox.drop(row, "It was no longer needed.")
    elif written := mail.write(message):
        return partial(mail.send, written)
    else:
        outbox.drop(row, "There was nobody to send it to.")
    return None


def _run(attempt: Callable[[], Outcome]) -> Outcome:
    """A fault in one attempt must not lose the outcomes of the others."""
    try:
        return attempt()
    except Exception:
        logger.exception("Sending a message failed.")
        return Outcome(gettext_noop("The message could not be sent, through a fault of this site."))
