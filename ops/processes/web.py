"""`golf web`: Granian, with the front and Django in each of its workers."""

import asyncio
import gc
import logging
import os
import resource
import signal
from contextlib import ExitStack
from copy import deepcopy
from functools import partial
from multiprocessing.connection import Connection
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string
from granian import Granian
from granian.constants import HTTPModes, Interfaces, Loops
from granian.http import HTTP1Settings
from granian.log import LogLevels

from config.startup import load_settings
from ops.processes import watchdog
from ops.processes.address import Address
from ops.processes.compiling import compile_engine
from ops.processes.lifeline import DRAIN_SECONDS, end_with

logger = logging.getLogger(__name__)

MOST_CONNECTIONS = 16_000
ENOUGH_CONNECTIONS = 8_000
OTHER_FILES = 256
"""For the database, Redis and the solvers."""


def run_web(host: str, port: int, workers: int) -> None:
    address = Address.claim(host, port)
    address.allow()
    load_settings()
    logging.captureWarnings(True)
    os.environ["PYTHONSAFEPATH"] = "1"  # For the solver's processes.
    compile_engine()
    connections = _make_room_for_connections()
    with ExitStack() as stack:
        if settings.GOLF_METRICS_TOKEN:
            folder = stack.enter_context(TemporaryDirectory(prefix="golf-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        server: Any = Granian(
            settings.WSGI_APPLICATION,
            address=address.ip,
            port=port,
            interface=Interfaces.ASGI,
            loop=Loops.uvloop,
            # Left to guess the version, Granian would wait for ever on a silent connection.
            http=HTTPModes.http1,
            http1_settings=HTTP1Settings(header_read_timeout=30_000, max_buffer_size=64 * 1024),
            websockets=False,
            workers=workers,
            backlog=4096,
            backpressure=connections,  # It counts open connections, idle ones included.
            respawn_failed_workers=True,
            workers_kill_timeout=DRAIN_SECONDS,
            log_level=LogLevels.error,
            log_dictconfig=deepcopy(settings.LOGGING),
        )
        if connections < ENOUGH_CONNECTIONS:  # Only now that Granian has set up the logs.
            logger.warning(
                "The limit on open files is too low: a web process can hold only %d connections. "
                "Raise the hard limit to %d (ulimit -n, or LimitNOFILE in systemd).",
                connections,
                MOST_CONNECTIONS + OTHER_FILES,
            )
        server.serve(target_loader=partial(_load_worker, os.getpid(), watchdog.watch_workers()))


def _make_room_for_connections() -> int:
    """Raise the limit on open files as far as is useful and allowed, and say how many then fit."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = MOST_CONNECTIONS + OTHER_FILES
    if hard != resource.RLIM_INFINITY:
        files = min(files, hard)
    if 0 <= soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return max(files - OTHER_FILES, files // 2)


def _load_worker(parent: int, reports: Connection, wsgi_application: str) -> Any:
    """Granian's own loader puts the working folder on the path, where a file could shadow ours."""
    # The handler inherited from the parent would swallow a SIGTERM that came while loading.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    end_with(parent)
    django = import_string(wsgi_application)

    from ops.front.application import Front  # It needs the apps loaded.

    front = Front(django)
    gc.freeze()  # What is loaded by now stays for good, so no collection need look through it.
    watchdog.report_from(asyncio.get_event_loop(), reports, lambda: front.play.seconds_stuck)
    return front
