"""What a solver process does as it starts. Apart from `solving`, so that it loads no Django."""

import os
import signal
from multiprocessing import parent_process
from threading import Thread


def prepare() -> None:
    if hasattr(os, "nice"):
        os.nice(10)  # Below play, but not so low that a busy machine starves it.
    # Ctrl-C reaches the whole process group; the web process ends this one in its own time.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)
