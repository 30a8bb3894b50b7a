"""Beat does each scheduled task on a thread of its own, so a slow one delays only itself."""

from collections import defaultdict
from threading import Event, Lock, Thread
from typing import Any

from celery import Task
from celery.beat import Scheduler
from django.db import connection

stopping = Event()
"""Set once this process has been asked to stop, so that a long task can end early."""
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


class WorkingScheduler(Scheduler):
    """It sends nothing through Redis, so the schedule goes on while Redis is away."""

    producer: Any = None  # Celery's own would wait for the broker.

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        def work() -> None:
            try:
                self.app.tasks[entry.task].apply()
            finally:
                connection.close()

        # Every task runs again at the next start, so none is worth waiting for at the end.
        Thread(target=work, name=entry.name, daemon=True).start()

    def close(self) -> None:
        stopping.set()
