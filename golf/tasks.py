from celery import shared_task

from golf.coaching import analysis_queue


@shared_task
def queue_missing_analyses() -> None:
    analysis_queue.add_missing()
