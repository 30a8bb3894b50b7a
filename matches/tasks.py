from celery import shared_task

from matches import watching
from matches.ratings import ledger

REPLAY_BATCH = 500


@shared_task
def run_clocks() -> None:
    watching.sweep()


@shared_task
def replay_ratings() -> None:
    ledger.replay_stale(REPLAY_BATCH)
