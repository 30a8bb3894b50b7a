"""The service's three kinds of process. `golf serve` and Compose run these same ones."""

import sys
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

from config.startup import load_settings


def run_web(host: str, port: int, workers: int) -> None:
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    load_settings()
    server: Any = Granian(
        settings.WSGI_APPLICATION,
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        websockets=False,
        workers=workers,
        blocking_threads=settings.GOLF_THREADS,
        respawn_failed_workers=True,
        workers_kill_timeout=10,
        log_level=LogLevels.error,
    )
    # Granian's own loader puts the working folder on the path, where a file could shadow ours.
    server.serve(target_loader=import_string)


def run_worker() -> None:
    from config.celery import app

    if not settings.REDIS_URL:
        sys.exit("A worker needs REDIS_URL. Without it, beat does the tasks itself.")
    app.start(["--quiet", "worker", "--concurrency=2", "--without-gossip", "--without-mingle"])


def run_beat() -> None:
    from config.celery import app

    app.start(["--quiet", "beat"])
