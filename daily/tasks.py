from celery import shared_task

from daily import schedule


@shared_task
def deal_ahead() -> None:
    schedule.deal_ahead()
