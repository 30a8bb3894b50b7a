from celery import shared_task

from golf import pool


@shared_task
def fill_pool() -> None:
    pool.fill()
