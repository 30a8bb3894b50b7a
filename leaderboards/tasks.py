from celery import shared_task

from leaderboards import recounting


@shared_task
def recount_seasons() -> None:
    recounting.recount_seasons()
