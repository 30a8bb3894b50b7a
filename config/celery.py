"""The Celery application and its schedule."""

from datetime import UTC, datetime
from typing import Any

from celery import Celery, signals
from django.conf import settings

from config.startup import load_settings

load_settings()

app = Celery("golf", task_cls="ops.processes.scheduling:OneAtATime")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@signals.setup_logging.connect
def keep_our_logging(**kwargs: Any) -> None:
    """Celery leaves Django's logging alone only if something listens for this."""


def every(seconds: int, task: str) -> dict[str, Any]:
    """Due at start-up and then often, since beat does not catch up on ticks that it missed."""
    return {"task": task, "schedule": seconds, "last_run_at": datetime.fromtimestamp(0, UTC)}


app.conf.beat_schedule = {
    "deal ahead": every(300, "daily.tasks.deal_ahead"),
    "stand in for workers": every(1, "ops.tasks.stand_in_for_workers"),
    "recount seasons": every(5, "leaderboards.tasks.recount_seasons"),
    "run the matches' clocks": every(2, "matches.tasks.run_clocks"),
    "replay ratings": every(10, "matches.tasks.replay_ratings"),
    "settle competitions": every(5, "competitions.tasks.settle"),
    "count activity": every(900, "staff.tasks.count_activity"),
    "queue missing analyses": every(6 * 3600, "golf.tasks.queue_missing_analyses"),
    "screen Medals": every(600, "staff.tasks.screen_medals"),
    "clean up": every(3600, "profiles.tasks.clean_up"),
    "queue clubs' news": every(5, "notifications.tasks.queue_news"),
    "queue reminders": every(20, "notifications.tasks.queue_reminders"),
    "send messages": every(2, "notifications.tasks.send_messages"),
    "remove old messages": every(3600, "notifications.tasks.remove_old_messages"),
}
if settings.REDIS_URL:
    app.conf.beat_schedule["call the workers"] = every(1, "ops.tasks.call_workers")
