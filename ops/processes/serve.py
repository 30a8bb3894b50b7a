"""`golf serve`: prepare the database, then run and watch the service's processes."""

import signal
import sys
import time

import django
from django.conf import settings
from django.db import connection

from config.startup import load_settings
from ops import database
from ops.manage import needing_database
from ops.processes import supervisor
from ops.processes.address import Address
from ops.processes.lifeline import DRAIN_SECONDS
from ops.processes.supervisor import Child

# Every task is idempotent and runs again at the next start, so none is worth waiting for.
TASK_SECONDS = 3


def run_service(host: str, port: int, workers: int) -> None:
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    for stop_signal in (signal.SIGINT, signal.SIGTERM, *([] if under_nohup else [signal.SIGHUP])):
        signal.signal(stop_signal, lambda *_: sys.exit(0))
    address = Address.claim(host, port)
    address.allow()
    load_settings()
    django.setup()

    from daily.schedule import deal_ahead
    from ops.processes.welcome import welcome

    children: list[Child] = []
    try:
        with needing_database():
            database.migrate()
            listening = f"--host={host}", f"--port={port}", f"--workers={workers}"
            web = Child("web", *listening, seconds_to_stop=DRAIN_SECONDS + 2)
            children.append(web)
            # Here, and not left to the schedule, which may have no broker yet.
            deal_ahead()
            greeting = welcome(address)
            connection.close()
        while not address.answers():
            if web.has_ended:
                sys.exit("The web server could not start.")
            time.sleep(0.05)
        for role in ["beat", "worker"] if settings.REDIS_URL else ["beat"]:
            children.append(Child(role, seconds_to_stop=TASK_SECONDS))
        print(greeting, flush=True)
        while True:
            time.sleep(0.2)
            for child in children:
                child.keep_running()
    finally:
        supervisor.stop(children)
