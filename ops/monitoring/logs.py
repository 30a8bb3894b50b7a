"""Logs: a line an event, tied to its request by an id, with secrets struck out."""

import logging
import random
import re
import time
from collections.abc import Mapping
from contextvars import ContextVar
from functools import lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.urls import Resolver404, resolve
from pythonjsonlogger.json import JsonFormatter

from api.handlers import Handler

logger = logging.getLogger("golf.request")

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
USABLE_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
ROUTINE_PATHS = ("/healthz", "/readyz", "/metrics", "/static/")
LONGEST_ROUTE = 256

# Our own messages hold none of these, but a library's message or an exception's text may.
SECRETS = re.compile(
    r"""
      golf_[\w-]{43}(?![\w-])                   # a token
    | (?<=Bearer\ ) [\w.~+/=-]{8,}
    | (?<=password-reset/) [^/\s]+/[^\s"']+     # a reset link
    | argon2\$[^\s"']+                          # a password's hash
    | (?<=://) [^/\s:]*:[^/\s]+ (?=@)           # a URL's password
    | (?:[A2-9TJQK][CDHS][\s"',()\[\]]*){5,}    # cards, as a code, a list or board text
    | [1-7D]{35,}                               # a line that clears a hole
    | (?<=DETAIL:) .+ | (?<=CONTEXT:) .+        # PostgreSQL quoting a row
    | LINE\ \d+: .+                             # or a query
    """,
    re.VERBOSE,
)


def redact(text: str) -> str:
    return SECRETS.sub("[redacted]", text)


class Json(JsonFormatter):
    def __init__(self) -> None:
        super().__init__(
            ["levelname", "name", "message"],
            rename_fields={"levelname": "level", "name": "logger"},
            timestamp="time",
        )

    def process_log_record(self, log_data: dict[str, Any]) -> dict[str, Any]:
        if log_data["logger"] != logger.name:
            # Libraries attach whatever they have: Django the request, Celery a task's arguments.
            log_data = {
                name: redact(str(log_data[name]))
                for name in ("level", "logger", "message", "exc_info")
                if name in log_data
            } | {"time": log_data["time"]}
        if current := request_id.get():
            log_data["request_id"] = current
        return log_data


class Text(logging.Formatter):
    """For a person at a terminal."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(message)s", "%H:%M:%S")

    def formatMessage(self, record: logging.LogRecord) -> str:
        line, current = super().formatMessage(record), request_id.get()
        return f"{line} [{current}]" if current else line

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        return text if record.name == logger.name else redact(text)


class Quiet(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith("django.security."):
            record.exc_info = None  # A bad Host or CSRF token is the client's fault, and one line.
        # The request's own line has its status, so Django's is kept only for a traceback.
        return record.name != "django.request" or bool(record.exc_info)


def route_of(request: HttpRequest) -> str:
    """The route's pattern and never the URL, which may hold a password-reset token."""
    if request.resolver_match:
        return f"/{request.resolver_match.route}"
    return _routine_route(request.path_info) or "other"


def route_of_path(path: str) -> str:
    """The same, for a request that Django has not seen."""
    return _routine_route(path) or (_pattern(path) if len(path) < LONGEST_ROUTE else "other")


@lru_cache(256)
def _pattern(path: str) -> str:
    try:
        return f"/{resolve(path).route}"
    except Resolver404:
        return "other"


def _routine_route(path: str) -> str | None:
    return next((route for route in ROUTINE_PATHS if path.startswith(route)), None)


def log_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        current, started = begin_request(request.META), time.perf_counter()
        response = get_response(request)
        response["X-Request-ID"] = current
        seconds = time.perf_counter() - started
        log_request(str(request.method), route_of(request), response.status_code, seconds)
        return response

    return middleware


def begin_request(environ: Mapping[str, Any]) -> str:
    """Give the request its id, which every record from here on carries."""
    given = environ.get("HTTP_X_REQUEST_ID", "")
    current = given if USABLE_ID.fullmatch(given) else f"{random.getrandbits(64):016x}"
    request_id.set(current)
    return current


def log_request(method: str, route: str, status: int, seconds: float) -> None:
    level = _level(route, status)
    if logger.isEnabledFor(level):
        fields = {"method": method, "route": route, "status": status}
        extra = fields | {"ms": round(seconds * 1000, 1)}
        logger.log(level, "%s %s %d", method, route, status, extra=extra)


def _level(route: str, status: int) -> int:
    if status >= 500:
        return logging.WARNING
    return logging.DEBUG if route in ROUTINE_PATHS and status < 400 else logging.INFO
