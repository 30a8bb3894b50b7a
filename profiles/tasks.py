import logging

from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from accounts.pairing.flow import remove_expired_pairings
from profiles.deletion import remove_idle_guests

logger = logging.getLogger(__name__)


@shared_task
def clean_up() -> None:
    SessionStore.clear_expired()
    remove_expired_pairings()
    if removed := remove_idle_guests():
        logger.info("Removed %d idle guests.", removed)
