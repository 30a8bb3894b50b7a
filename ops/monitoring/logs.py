"""Logs: a line an event, tied to its request by an id, with secrets struck out."""

import logging
import re
import secrets
import time
from contextvars import ContextVar
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from pythonjsonlogger.json import JsonFormatter

from api.handlers import Handler

logger = logging.getLogger("golf.request")

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
USABLE_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
ROUTINE_PATHS = ("/healthz", "/readyz", "/metrics", "/static/")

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
    return next((path for path in ROUTINE_PATHS if request.path_info.startswith(path)), "other")


def log_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        given = request.META.get("HTTP_X_REQUEST_ID", "")
        current = given if USABLE_ID.fullmatch(given) else secrets.token_hex(8)
        request_id.set(current)
        started = time.perf_counter()
        response = get_response(request)
        response["X-Request-ID"] = current
        route, status = route_of(request), response.status_code
        level = _level(route, status)
        if logger.isEnabledFor(level):
            ms = round((time.perf_counter() - started) * 1000, 1)
            fields = {"method": request.method, "route": route, "status": status, "ms": ms}
            logger.log(level, "%s %s %d", request.method, route, status, extra=fields)
        return response

    return middleware


def _level(route: str, status: int) -> int:
    if status >= 500:
        return logging.WARNING
    return logging.DEBUG if route in ROUTINE_PATHS and status < 400 else logging.INFO
