"""`golf worker` and `golf beat`: the processes that do the scheduled tasks."""

import os
import sys
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from config.startup import load_settings

if TYPE_CHECKING:
    from celery import Celery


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
