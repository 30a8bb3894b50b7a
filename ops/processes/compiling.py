"""Compiling the engine's loops at start-up, so that no player waits for it."""

import subprocess
import sys


def compile_engine() -> None:
    """In a process that then ends, since the compiler never gives its memory back."""
    done = subprocess.run([sys.executable, "-P", "-m", "golf.engine.warm_up"])
    if done.returncode:
        sys.exit("The engine could not be compiled. Is NUMBA_CACHE_DIR a folder you can write to?")
