"""What a monitor asks: liveness, readiness and metrics."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Metric, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from api.breaker import breaker
from api.handlers import Handler
from daily.orders import pool_sizes
from daily.schedule import days_dealt_ahead
from golf.engine import RULE_SETS
from golf.models import PooledDeal
from ops.monitoring import metrics
from ops.monitoring.writing import can_write


class State(NamedTuple):
    database: str
    redis: str
    days_ahead: int | None


def answer_probes(get_response: Handler) -> Handler:
    """Middleware, since a probe comes over plain HTTP and under any host name."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        match request.path_info:
            case "/healthz":
                response: HttpResponse = liveness()
            case "/readyz":
                response = _readiness()
            case "/metrics" if settings.GOLF_METRICS_TOKEN:
                response = _metrics(request)
            case _:
                return get_response(request)
        response["Cache-Control"] = "no-store"
        return response

    return middleware


def liveness() -> JsonResponse:
    return JsonResponse({"status": "ok"})


def _readiness() -> JsonResponse:
    """Fails only without the database: play goes on with no Redis and with no holes dealt."""
    state = _state()
    if state.database == "ok":
        return JsonResponse({"status": "ok", **state._asdict()})
    body = {"status": "unavailable", **state._asdict()}
    return JsonResponse(body, status=503, headers={"Retry-After": "2"})


def _metrics(request: HttpRequest) -> HttpResponse:
    given = request.META.get("HTTP_AUTHORIZATION", "")
    if not constant_time_compare(given, f"Bearer {settings.GOLF_METRICS_TOKEN}"):
        return HttpResponse(
            "Send GOLF_METRICS_TOKEN as 'Authorization: Bearer TOKEN'.\n",
            content_type="text/plain",
            status=401,
            headers={"WWW-Authenticate": "Bearer"},
        )
    body = generate_latest(Gauges()) + generate_latest(metrics.counted())
    return HttpResponse(body, content_type=CONTENT_TYPE_PLAIN_0_0_4)


class Gauges(Collector):
    """Read at each scrape, so they are the same whichever process answers."""

    def collect(self) -> Iterator[Metric]:
        state = _state()
        yield GaugeMetricFamily("golf_database_up", "It reads and writes.", state.database == "ok")
        if settings.REDIS_URL:
            yield GaugeMetricFamily("golf_redis_up", "Redis answers.", state.redis == "ok")
        if state.days_ahead is None:
            return
        yield GaugeMetricFamily("golf_days_ahead", "Days dealt after today.", state.days_ahead)
        pooled = GaugeMetricFamily("golf_pooled_deals", "Proved deals in stock.", labels=["rules"])
        with suppress(Error):
            for rules in RULE_SETS:
                pooled.add_metric([rules], PooledDeal.objects.filter(rules=rules).count())
        yield pooled
        orders = GaugeMetricFamily("golf_pooled_orders", "A Medal's orders.", labels=["day"])
        with suppress(Error):
            for day, size in zip(("today", "tomorrow"), pool_sizes(), strict=False):
                orders.add_metric([day], size)
        yield orders


def _state() -> State:
    try:
        days = days_dealt_ahead()
        database = "ok" if can_write() else "unwritable"
    except Error:
        return State("down", _redis_state(), None)
    return State(database, _redis_state(), days)


def _redis_state() -> str:
    def probe() -> str:
        cache.has_key("probe")
        return "ok"

    return breaker.call(probe, lambda: "down") if settings.REDIS_URL else "off"
