from celery import shared_task

from notifications import news, outbox, sending
from notifications.reminders import queueing


@shared_task
def queue_news() -> None:
    news.queue_news()


@shared_task
def queue_reminders() -> None:
    queueing.queue_reminders()


@shared_task
def send_messages() -> None:
    sending.send_due()


@shared_task
def remove_old_messages() -> None:
    outbox.remove_old()
