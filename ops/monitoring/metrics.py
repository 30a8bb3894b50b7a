"""What the web processes count for Prometheus. `health` serves it."""

import os
import time
from functools import cache

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponseBase
from prometheus_client import CollectorRegistry, Counter, Histogram
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from api.breaker import redis_failures
from api.handlers import Handler
from ops.monitoring.logs import route_of

METHODS = {"GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"}

_this_process = CollectorRegistry()

requests = Counter(
    "golf_requests", "Requests answered.", ["route", "method", "status"], registry=_this_process
)
request_seconds = Histogram(
    "golf_request_seconds",
    "Time taken to answer a request.",
    ["route"],
    buckets=[0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10],
    registry=_this_process,
)
_this_process.register(redis_failures)


def counted() -> Collector:
    """The sum over all workers, which `golf web` gives a folder to count in."""
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        return MultiProcessCollector(None)  # type: ignore[no-untyped-call]
    return _this_process


def count_requests(get_response: Handler) -> Handler:
    if not settings.GOLF_METRICS_TOKEN:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponseBase:
        started = time.perf_counter()
        response = get_response(request)
        seconds = time.perf_counter() - started
        count_request(str(request.method), route_of(request), response.status_code, seconds)
        return response

    return middleware


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    if settings.GOLF_METRICS_TOKEN:
        counter, histogram = _series(route, method if method in METHODS else "other", status)
        counter.inc()
        histogram.observe(seconds)


@cache
def _series(route: str, method: str, status: int) -> tuple[Counter, Histogram]:
    return requests.labels(route, method, status), request_seconds.labels(route)
