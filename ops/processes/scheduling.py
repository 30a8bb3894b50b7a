"""Each scheduled task runs on a thread of its own, so a slow one delays only itself."""

from collections import defaultdict
from contextlib import suppress
from threading import Lock, Thread
from typing import Any

from celery import Task
from celery.beat import Scheduler
from django.db import connection
from redis import RedisError

LONGEST_QUEUE = 1000

_running: dict[str, Lock] = defaultdict(Lock)


class OneAtATime(Task):  # type: ignore[type-arg]
    """A run that falls due during the last one is skipped, so no task can take every thread."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if self.request.called_directly or args or kwargs:
            return super().__call__(*args, **kwargs)
        if not _running[self.name].acquire(blocking=False):
            return None
        try:
            return self.run()
        finally:
            _running[self.name].release()


class SendingScheduler(Scheduler):
    """Beat's scheduler for a worker, whose queue must not fill Redis while it is away."""

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        # If Redis is away too, sending is what waits for it and reconnects.
        with suppress(RedisError):
            queue = producer.channel.queue_declare(self.app.conf.task_default_queue)
            if queue.message_count >= LONGEST_QUEUE:
                return
        super().apply_entry(entry, producer)


class WorkingScheduler(Scheduler):
    """Beat's scheduler when there is no Redis, and so no worker: it does the tasks itself."""

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        def work() -> None:
            try:
                self.app.tasks[entry.task].apply()
            finally:
                connection.close()

        # Every task runs again at the next start, so none is worth waiting for at the end.
        Thread(target=work, name=entry.name, daemon=True).start()
