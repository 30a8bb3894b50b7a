"""Public answers that everyone asks for at once: rendered once, then served with an ETag."""

import hashlib
import time
from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

from django.core.cache import caches
from django.http import HttpResponse, HttpResponseNotModified
from django.utils.http import parse_etags
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request

KEEP_SECONDS = 1


class PublicAnswer(NamedTuple):
    data: Any
    max_age: int
    """How long caches outside this process may keep it."""
    changes_at: datetime | None
    """The next moment that the clock alone changes it. No cache outlives that."""


def public_response(request: Request, build: Callable[[], PublicAnswer]) -> HttpResponse:
    key, now = _digest(request.build_absolute_uri().encode()), time.time()
    cached = caches["local"].get(key)
    if cached is None or now >= cached[-1]:
        data, max_age, changes_at = build()
        body = JSONRenderer().render(data)
        ends = changes_at.timestamp() if changes_at else float("inf")
        cached = body, f'"{_digest(body)}"', max_age, ends
        caches["local"].set(key, cached, KEEP_SECONDS)

    body, etag, max_age, ends = cached
    headers = {"ETag": etag, "Cache-Control": f"public, max-age={int(min(max_age, ends - now))}"}
    known = parse_etags(request.META.get("HTTP_IF_NONE_MATCH", ""))
    if etag in known or f"W/{etag}" in known:
        return HttpResponseNotModified(headers=headers)
    return HttpResponse(body, content_type="application/json", headers=headers)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
