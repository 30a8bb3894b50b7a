"""Liveness and readiness."""

from django.conf import settings
from django.core.cache import cache
from django.db import Error
from django.http import HttpRequest, HttpResponseBase, JsonResponse

from config.redis import breaker
from config.requests import Handler
from daily.schedule import days_dealt_ahead


def answer_probes(get_response: Handler) -> Handler:
    """Middleware, since a probe comes over plain HTTP and under any host name."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        match request.path_info:
            case "/healthz":
                return JsonResponse({"status": "ok"})
            case "/readyz":
                return _readiness()
        return get_response(request)

    return middleware


def _readiness() -> JsonResponse:
    """Fails only without the database: play goes on with no Redis and with no holes dealt."""
    try:
        days = days_dealt_ahead()
    except Error:
        days = None
    ready = days is not None
    return JsonResponse(
        {
            "status": "ok" if ready else "unavailable",
            "database": "ok" if ready else "down",
            "redis": _redis_state(),
            "days_ahead": days,
        },
        status=200 if ready else 503,
        headers={} if ready else {"Retry-After": "2"},
    )


def _redis_state() -> str:
    def probe() -> str:
        cache.has_key("probe")
        return "ok"

    return breaker.call(probe, lambda: "down") if settings.REDIS_URL else "off"
