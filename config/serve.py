"""`golf serve`: prepare the database, then run and watch the service's processes."""

import os
import signal
import subprocess
import sys
import time

from django.conf import settings

from config.startup import load_settings

GOLF = [sys.executable, "-P", "-m", "config"]


def run_service(host: str, port: int, workers: int) -> None:
    load_settings()
    for step in (["migrate", "--verbosity=0"], ["deal_ahead"]):
        subprocess.run([*GOLF, "manage", *step], check=True)
    roles = [["web", f"--host={host}", f"--port={port}", f"--workers={workers}"], ["beat"]]
    if settings.REDIS_URL:
        roles.append(["worker"])
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    children = [subprocess.Popen([*GOLF, *role], env=os.environ) for role in roles]
    print(f"Daily Golf is at http://{host}:{port}/", flush=True)
    try:
        while all(child.poll() is None for child in children):
            time.sleep(0.2)
    except KeyboardInterrupt:
        pass
    finally:
        for child in children:
            child.terminate()
        for child in children:
            child.wait()
