"""Public answers that everyone asks for at once: rendered once, then served with an ETag."""

import hashlib
import time
from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.http import parse_etags
from rest_framework.request import Request

from api.rendering import to_json
from languages import catalogues

KEEP_SECONDS = 1


class PublicAnswer(NamedTuple):
    data: Any
    max_age: int
    """How long caches outside this process may keep it."""
    changes_at: datetime | None
    """The next moment that the clock alone changes it. No cache outlives that."""


class Rendered(NamedTuple):
    body: bytes
    etag: str
    max_age: int
    changes_at: float
    fresh_until: float


def public_response(request: Request, build: Callable[[], PublicAnswer]) -> HttpResponse:
    key = _digest(f"{catalogues.current()} {request.build_absolute_uri()}".encode())
    now = time.time()
    rendered: Rendered | None = caches["local"].get(key)
    # An answer that was made in the future means that the clock has stepped back.
    if rendered is None or not rendered.fresh_until - KEEP_SECONDS <= now < rendered.changes_at:
        data, max_age, changes_at = build()
        body = to_json(data)
        ends = changes_at.timestamp() if changes_at else float("inf")
        rendered = Rendered(body, f'"{_digest(body)}"', max_age, ends, now + KEEP_SECONDS)
        caches["local"].set(key, rendered, KEEP_SECONDS)

    max_age = int(min(rendered.max_age, rendered.changes_at - now))
    headers = {"ETag": rendered.etag, "Cache-Control": f"public, max-age={max_age}"}
    if client_has(request, rendered.etag):
        response: HttpResponse = HttpResponseNotModified(headers=headers)
    else:
        response = HttpResponse(rendered.body, content_type="application/json", headers=headers)
    if not request.user:
        # The front repeats this response until then, without asking Django.
        fresh_until = min(rendered.fresh_until, rendered.changes_at - max(max_age, 0))
        response.fresh_until = fresh_until  # type: ignore[attr-defined]
    return response


def client_has(request: HttpRequest | Request, etag: str) -> bool:
    """Whether If-None-Match names this ETag. A proxy that compresses may have made it weak."""
    known = parse_etags(request.META.get("HTTP_IF_NONE_MATCH", ""))
    return "*" in known or etag.removeprefix("W/") in [tag.removeprefix("W/") for tag in known]


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
