"""Where an answer comes from: Django, or the front itself."""

import time
from collections.abc import Iterable
from typing import NamedTuple, cast
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.db import close_old_connections
from django.http import HttpResponse, StreamingHttpResponse

from ops.front.exchange import Exchange
from ops.monitoring import logs, metrics


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes
    download: StreamingHttpResponse | None = None
    """A response whose body has yet to be made."""
    fresh_until: float = 0
    """Until when the same request may be given this same answer."""

    def headers_without(self, unwanted: str) -> list[tuple[str, str]]:
        return [(name, value) for name, value in self.headers if name != unwanted]


def ask_django(application: WSGIApplication, environ: WSGIEnvironment) -> Answer:
    """Runs on a pool's thread, and leaves that thread holding no pooled connection."""
    headers: list[tuple[str, str]] = []

    def start_response(status: str, given: Iterable[tuple[str, str]]) -> None:
        headers.extend(given)

    result = application(environ, start_response)  # type: ignore[arg-type]
    if isinstance(result, StreamingHttpResponse) and environ["REQUEST_METHOD"] != "HEAD":
        close_old_connections()
        return Answer(result.status_code, headers, b"", download=result)
    response = cast(HttpResponse, result)
    response.close()
    body = b"" if response.streaming else response.content
    return Answer(response.status_code, headers, body, None, getattr(response, "fresh_until", 0))


def own_answer(response: HttpResponse) -> Answer:
    """With the headers that Django's middleware would have added."""
    response["Cache-Control"] = "no-store"
    response["X-Content-Type-Options"] = "nosniff"
    return Answer(response.status_code, list(response.items()), response.content)


async def send_without_django(exchange: Exchange, answer: Answer, *, log: bool = True) -> None:
    """Django's middleware does not see this request, so it is logged and counted here."""
    request_id = logs.begin_request(exchange.environ)
    route, seconds = logs.route_of_path(exchange.path), time.perf_counter() - exchange.started
    if log:
        logs.log_request(exchange.method, route, answer.status, seconds)
    metrics.count_request(exchange.method, route, answer.status, seconds)
    headers = [*answer.headers_without("X-Request-ID"), ("X-Request-ID", request_id)]
    await exchange.answer(answer.status, headers, answer.body)
