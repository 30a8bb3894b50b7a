"""JSON logs, a line an event, tied to their request by its id."""

import logging
import re
import secrets
import time
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

from django.http import HttpRequest, HttpResponseBase
from pythonjsonlogger.json import JsonFormatter

if TYPE_CHECKING:  # Logging is set up before the apps that config.requests imports.
    from config.requests import Handler

logger = logging.getLogger("golf.request")

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
USABLE_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)


class Formatter(JsonFormatter):
    def __init__(self) -> None:
        super().__init__(
            ["levelname", "name", "message"],
            rename_fields={"levelname": "level", "name": "logger"},
            timestamp="time",
        )

    def process_log_record(self, log_data: dict[str, Any]) -> dict[str, Any]:
        # Django attaches the request, and Celery a task's arguments and result.
        log_data.pop("request", None)
        log_data.pop("data", None)
        if current := request_id.get():
            log_data["request_id"] = current
        return log_data


def log_requests(get_response: "Handler") -> "Handler":
    """Logs the route's pattern and never the URL, which may hold a password-reset token."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        given = request.META.get("HTTP_X_REQUEST_ID", "")
        current = given if USABLE_ID.fullmatch(given) else secrets.token_hex(8)
        request_id.set(current)
        started = time.perf_counter()
        response = get_response(request)
        response["X-Request-ID"] = current
        logger.info(
            "request",
            extra={
                "method": request.method,
                "route": request.resolver_match.route if request.resolver_match else None,
                "status": response.status_code,
                "ms": round((time.perf_counter() - started) * 1000, 1),
            },
        )
        return response

    return middleware
