"""`golf worker` and `golf beat`: the backlog's workers, and the schedule."""

import os
import sys
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from config.startup import load_settings
from ops.processes.compiling import compile_engine

if TYPE_CHECKING:
    from celery import Celery


def run_worker() -> None:
    from celery.exceptions import SecurityWarning
    from celery.signals import worker_shutting_down

    from ops.processes.scheduling import stopping

    app = _celery()
    if not settings.REDIS_URL:
        sys.exit("A worker needs REDIS_URL. Without it, beat does the workers' job.")
    compile_engine()
    # Celery warns root about pickled messages, and ours are JSON only.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    # It also announces its shutdown on standard output, past the logs and in spite of --quiet.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    worker_shutting_down.connect(lambda **_: stopping.set(), weak=False)
    # One thread works, and the other discards the calls that come meanwhile.
    threads = "--concurrency=2"
    app.start(
        ["--quiet", "worker", "--pool=threads", threads, "--without-gossip", "--without-mingle"]
    )


def run_beat() -> None:
    _celery().start(["--quiet", "beat"])


def _celery() -> "Celery":
    load_settings()
    settings.DATABASES["default"]["DEADLINES"] = settings.TASK_DEADLINES
    # A task that solves keeps the GIL this long whenever another comes back from a query.
    sys.setswitchinterval(0.001)
    # Celery puts the working folder first on the path, where a file could shadow any module.
    os.chdir(Path(__file__).parents[2])
    from config.celery import app

    return app
