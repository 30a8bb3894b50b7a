"""Rate limits: atomic, shared through Redis, and counted in the process while Redis is away.

An API view names its limit by method, as in `rate_limits = {"POST": "new_game"}`.
"""

import hashlib
import ipaddress
import re
import time
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

import limits
from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from accounts.authentication import viewer_of
from accounts.models import Player
from accounts.names import name_key
from api.breaker import breaker

View = Callable[..., HttpResponseBase]

# Some proxies write the client's port too.
WITH_PORT = re.compile(r"^(?:\[(.+)\]|([\d.]+)):\d+$")

in_process = FixedWindowRateLimiter(MemoryStorage())
_parse_rate = cache(limits.parse)


class Throttle(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        method = "GET" if request.method == "HEAD" else request.method  # It runs the same view.
        if scope := getattr(view, "rate_limits", {}).get(method):
            body = request.data if scope == "sign_in" else None
            name = body.get("username") if isinstance(body, dict) else None
            _enforce(scope, request, viewer_of(request), name)
        return True


def limit_posts(scope: str, view: View) -> View:
    """The same limits for a page outside the API."""

    @wraps(view)
    def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method == "POST":
            try:
                _enforce(scope, request, None, request.POST.get("username"))
            except Throttled as error:
                wait = error.wait  # type: ignore[attr-defined]
                return HttpResponse(
                    f"Too many attempts. Try again in {wait} seconds.",
                    content_type="text/plain",
                    status=429,
                    headers={"Retry-After": wait},
                )
        return view(request, *args, **kwargs)

    return limited


@receiver(user_logged_in)
def forget_wrong_guesses(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    if settings.GOLF_RATE_LIMITS:
        rate, key = _rate("sign_in_name"), _guesser(request, user.username)
        _count(lambda limiter: limiter.clear(rate, "sign_in_name", key))


def _enforce(scope: str, request: HttpRequest, player: Player | None, name: object) -> None:
    if not settings.GOLF_RATE_LIMITS:
        return
    _hit(scope, player.pk.hex if player else _address(request))
    if scope == "sign_in":
        # Counted per name *and* address, so that a stranger's guesses cannot lock a player out.
        _hit("sign_in_name", _guesser(request, name))
    elif scope == "invite":
        # Guests are free, so a limit per player alone would not slow a guesser.
        _hit("invite_address", _address(request))


def _hit(scope: str, key: str) -> None:
    rate = _rate(scope)

    def hit(limiter: RateLimiter) -> None:
        if not limiter.hit(rate, scope, key):
            reset = limiter.get_window_stats(rate, scope, key).reset_time
            raise Throttled(max(1, reset - time.time()), f"Over the {scope} limit of {rate}.")

    _count(hit)


def _count(action: Callable[[RateLimiter], None]) -> None:
    if settings.REDIS_URL:
        breaker.call(lambda: action(_shared(settings.REDIS_URL)), lambda: action(in_process))
    else:
        action(in_process)


@cache
def _shared(url: str) -> RateLimiter:
    options: dict[str, Any] = settings.REDIS_TIMEOUTS
    return FixedWindowRateLimiter(RedisStorage(url.replace("unix:", "redis+unix:"), **options))


def _rate(scope: str) -> limits.RateLimitItem:
    return _parse_rate(settings.GOLF_RATES[scope])


def _guesser(request: HttpRequest, name: object) -> str:
    key = name_key(name) if isinstance(name, str) else ""
    return f"{_address(request)}/{hashlib.sha256(key.encode()).hexdigest()[:32]}"


def _address(request: HttpRequest) -> str:
    """The client's address, believing only the part of X-Forwarded-For that our proxies wrote."""
    address: str = request.META.get("REMOTE_ADDR", "")
    if proxies := settings.GOLF_PROXY_COUNT:
        hops = request.headers.get("X-Forwarded-For", "").split(",")
        if len(hops) >= proxies:
            address = WITH_PORT.sub(r"\1\2", hops[-proxies].strip())
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return str(request.META.get("REMOTE_ADDR", ""))
    if isinstance(parsed, ipaddress.IPv6Address):
        # One subscriber has a whole /64.
        return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
    return address
