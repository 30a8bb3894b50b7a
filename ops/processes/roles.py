"""The service's three kinds of process. `golf serve` and Compose run these same ones."""

import logging
import os
import signal
import sys
import warnings
from contextlib import ExitStack
from copy import deepcopy
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.utils.module_loading import import_string

from config.startup import load_settings
from ops.processes.address import Address
from ops.processes.lifeline import DRAIN_SECONDS, end_with

if TYPE_CHECKING:
    from celery import Celery


def run_web(host: str, port: int, workers: int) -> None:
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    address = Address.claim(host, port)
    address.allow()
    load_settings()
    logging.captureWarnings(True)
    os.environ["PYTHONSAFEPATH"] = "1"  # For the solver's processes.
    with ExitStack() as stack:
        if settings.GOLF_METRICS_TOKEN:
            folder = stack.enter_context(TemporaryDirectory(prefix="golf-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        server: Any = Granian(
            settings.WSGI_APPLICATION,
            address=address.ip,
            port=port,
            interface=Interfaces.WSGI,
            websockets=False,
            workers=workers,
            blocking_threads=settings.GOLF_THREADS + settings.COACHING_QUEUE,
            respawn_failed_workers=True,
            workers_kill_timeout=DRAIN_SECONDS,
            # Its warnings are advice on thread counts, for applications that never wait.
            log_level=LogLevels.error,
            log_dictconfig=deepcopy(settings.LOGGING),
        )
        server.serve(target_loader=partial(_load_worker, os.getpid()))


def _load_worker(parent: int, application: str) -> Any:
    """Granian's own loader puts the working folder on the path, where a file could shadow ours."""
    # The handler inherited from the parent would swallow a SIGTERM that came while loading.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    end_with(parent)
    return import_string(application)


def run_worker() -> None:
    from celery.exceptions import SecurityWarning

    app = _celery()
    if not settings.REDIS_URL:
        sys.exit("A worker needs REDIS_URL. Without it, beat does the tasks itself.")
    # Celery warns root about pickled messages, and ours are JSON only.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    # It also announces its shutdown on standard output, past the logs and in spite of --quiet.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # One task at a time: they are all solving, and play should have the other cores.
    app.start(["--quiet", "worker", "--concurrency=1", "--without-gossip", "--without-mingle"])


def run_beat() -> None:
    _celery().start(["--quiet", "beat"])


def _celery() -> "Celery":
    load_settings()
    # Celery puts the working folder first on the path, where a file could shadow any module.
    os.chdir(Path(__file__).parents[2])
    from config.celery import app

    return app
