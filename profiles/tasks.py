import logging

from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from profiles.deletion import remove_idle_guests

logger = logging.getLogger(__name__)


@shared_task
def clean_up() -> None:
    SessionStore.clear_expired()
    if removed := remove_idle_guests():
        logger.info("Removed %d idle guests.", removed)
