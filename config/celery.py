"""The Celery application and its schedule."""

from datetime import UTC, datetime
from typing import Any

from celery import Celery

from config.startup import load_settings

load_settings()

app = Celery("golf")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


def every(seconds: int, task: str) -> dict[str, Any]:
    """Due at start-up and then often, since beat does not catch up on ticks that it missed."""
    return {
        "task": task,
        "schedule": seconds,
        "last_run_at": datetime.fromtimestamp(0, UTC),
        # A worker that was away does one run, not the whole backlog.
        "options": {"expires": seconds},
    }


app.conf.beat_schedule = {
    "deal ahead": every(300, "daily.tasks.deal_ahead"),
    "fill the pool": every(30, "golf.tasks.fill_pool"),
    "clean up": every(3600, "profiles.tasks.clean_up"),
}
