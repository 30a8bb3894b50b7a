from celery import shared_task

from staff import activity
from staff.suspects import detecting


@shared_task
def count_activity() -> None:
    activity.count_recent_days()


@shared_task
def screen_medals() -> None:
    detecting.screen_final_days()
