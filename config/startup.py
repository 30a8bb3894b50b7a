"""What every entry point does before it touches Django."""

import gc
import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured

from config import environment as env


def load_settings() -> None:
    """Read the environment, and stop with one line if a setting is bad."""
    # At Python's 700, a quarter of a large batch's time goes on looking for cycles among its rows.
    gc.set_threshold(5000)
    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings"))
        # Numba keeps the compiled engine beside its source, or else in the user's cache folder.
        # A service's user may be able to write to neither.
        if env.text("GOLF_DATA_DIR"):
            os.environ.setdefault("XDG_CACHE_HOME", str(env.data_dir() / "cache"))
    except ImproperlyConfigured as error:
        sys.exit(f"Bad setting: {error}")
