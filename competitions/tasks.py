from celery import shared_task

from competitions import settling


@shared_task
def settle() -> None:
    settling.settle()
