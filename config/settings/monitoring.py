"""Metrics and logs. A person at a terminal is shown only what went wrong."""

import sys

from config import environment as env

GOLF_METRICS_TOKEN = env.text("GOLF_METRICS_TOKEN")

_level, _format = ("WARNING", "text") if sys.stderr.isatty() else ("INFO", "json")
_level = env.choice("GOLF_LOG_LEVEL", _level, ("DEBUG", "INFO", "WARNING", "ERROR"))
_format = env.choice("GOLF_LOG_FORMAT", _format, ("json", "text"))
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"()": "ops.monitoring.logs.Json"},
        "text": {"()": "ops.monitoring.logs.Text"},
    },
    "filters": {"quiet": {"()": "ops.monitoring.logs.Quiet"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": _format, "filters": ["quiet"]}
    },
    "root": {"handlers": ["stderr"], "level": _level},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # The request log already has each 4xx.
        "django.request": {"level": "ERROR"},
        "celery": {"level": "WARNING"},
        "kombu": {"level": "WARNING"},
        # The pool reports every loan of a connection, and every attempt during an outage.
        "psycopg": {"level": "ERROR"},
    },
}
