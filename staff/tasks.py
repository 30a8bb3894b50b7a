from celery import shared_task

from staff import activity


@shared_task
def count_activity() -> None:
    activity.count_recent_days()
