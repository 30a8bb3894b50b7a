from celery import shared_task

from golf import pool
from golf.coaching import analyses, analysis_queue


@shared_task
def fill_pool() -> None:
    pool.fill()


@shared_task
def analyse_games() -> None:
    analyses.work_through_queue(seconds=5)


@shared_task
def queue_missing_analyses() -> None:
    analysis_queue.add_missing()
