"""The backlog: solving that no request does. It is all in the database, so any process can do it.

Every Celery worker works through it. While none does, as when Redis is away, beat does.
"""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator

from celery import current_app, shared_task
from django.core.cache import cache
from kombu import Producer
from kombu.exceptions import OperationalError
from redis import RedisError

from api.problems import DATABASE_DOWN
from daily import orders
from golf import pool
from golf.coaching import analyses, solving
from ops.processes.scheduling import stopping
from training import stock

logger = logging.getLogger(__name__)

Step = Callable[[], bool]
"""Does about half a second's work, and says whether there was any. Several may run at once."""

STEPS: list[Step] = [pool.prove_one, orders.prove_some, analyses.analyse_next, stock.add_some]

#: Players who are waiting go before every step, but only for this long, so that none is starved.
WAITING_PLAYERS_SECONDS = 5
#: A step that had no work is left out until the next run.
RUN_SECONDS = 10
WORKER_SEEN, WORKER_SEEN_SECONDS = "worker-seen", 10


@shared_task
def call_workers() -> None:
    """A broadcast is not stored, so nothing piles up in Redis while no worker listens."""
    try:
        # A new connection each time, since kombu cannot always mend one that Redis has dropped.
        with current_app.connection_for_write(transport_options={"max_retries": 0}) as broker:
            queue = current_app.amqp.default_queue
            work_on_backlog.apply_async(
                producer=Producer(broker, queue.exchange),
                exchange=queue.exchange.name,
                routing_key=queue.routing_key,
                retry=False,
            )
    except (OperationalError, RedisError) as error:
        logger.debug("The workers cannot be called: %s", error)


@shared_task
def work_on_backlog() -> None:
    for _ in _take_steps():
        cache.set(WORKER_SEEN, True, WORKER_SEEN_SECONDS)


@shared_task
def stand_in_for_workers() -> None:
    for _ in _take_steps():
        if cache.get(WORKER_SEEN):
            solving.end_background_process()
            return


def _take_steps() -> Iterator[None]:
    """The steps take turns until none has work, or the time is up. It yields before each."""
    ends_at, steps = time.monotonic() + RUN_SECONDS, deque(STEPS)
    while steps and time.monotonic() < ends_at:
        yield
        turn_ends_at = time.monotonic() + WAITING_PLAYERS_SECONDS
        while time.monotonic() < turn_ends_at and _did_work(analyses.analyse_asked_for):
            yield
        if _did_work(step := steps.popleft()):
            steps.append(step)


def _did_work(step: Step) -> bool:
    try:
        return not stopping.is_set() and step()
    except DATABASE_DOWN:
        raise
    except Exception:  # One step's fault must not stop the others.
        logger.exception("A step of the backlog failed.")
        return False
