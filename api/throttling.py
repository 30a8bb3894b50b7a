"""Rate limits: atomic, shared through Redis, and counted in the process while Redis is away.

An API view names its limits by method, as in `rate_limits = {"POST": ["new_game"]}`. A limit is
counted for each player, or for each address when there is no token or its name ends in `_address`.
"""

import ipaddress
import math
import re
import time
from collections.abc import Callable, Mapping
from functools import cache, wraps
from typing import Any

import limits
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter
from rest_framework.exceptions import APIException
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from api import problems
from api.breaker import breaker
from api.handlers import View

PLAYER = "golf.player"
"""In a request's META: whose token it had. The front shares its threads out by this."""

# Some proxies write the client's port too.
WITH_PORT = re.compile(r"^(?:\[(.+)\]|([\d.]+)):\d+$")

# Each completes "Too many ...".
WHAT_IS_COUNTED = {
    "sign_up": "new accounts from this network",
    "sign_in": "sign-in attempts from this network",
    "sign_in_name": "sign-in attempts",
    "account_change": "changes to your account",
    "password_reset": "password resets",
    "new_game": "new games",
    "hint": "hints",
    "review": "reviews",
    "analysis": "requests for an analysis",
    "export": "exports",
    "player_page": "player pages from this network",
    "new_match": "new matches",
    "match_invite_address": "tries at a match's invite code from this network",
    "new_club": "new clubs",
    "new_competition": "new competitions",
    "report": "reports",
    "report_address": "reports from this network",
    "webhook": "new webhooks and tests",
    "invite": "tries at an invite code",
    "invite_address": "tries at an invite code from this network",
    "new_pairing": "new pairings from this network",
    "pairing": "tries at a pairing code",
    "pairing_address": "tries at a pairing code from this network",
}

in_process = FixedWindowRateLimiter(MemoryStorage())
_parse_rate = cache(limits.parse)


class RateLimited(APIException):
    status_code = 429
    default_code = "rate_limited"

    def __init__(self, scope: str, seconds: float) -> None:
        self.wait = max(1, math.ceil(seconds))
        what = WHAT_IS_COUNTED.get(scope, "requests")
        super().__init__(f"Too many {what}. Try again in {_rounded_up(self.wait)}.")


def _rounded_up(seconds: int) -> str:
    if seconds < 60:
        count, unit = seconds, "second"
    elif seconds <= 90 * 60:
        count, unit = math.ceil(seconds / 60), "minute"
    else:
        count, unit = math.ceil(seconds / 3600), "hour"
    return f"{count} {unit}{'s' if count > 1 else ''}"


class Throttle(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        method = "GET" if request.method == "HEAD" else request.method  # It runs the same view.
        if request.user:
            request.META[PLAYER] = str(request.user.pk)
        for scope in getattr(view, "rate_limits", {}).get(method, ()):
            hit(scope, address_of(request) if scope.endswith("_address") else caller_of(request))
        return True


def limit_posts(scope: str, view: View) -> View:
    """The same limits for a page outside the API. The view may count further limits itself."""

    @wraps(view)
    def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            if request.method == "POST":
                hit(scope, address_of(request))
            return view(request, *args, **kwargs)
        except RateLimited as error:
            return problems.render_for(request, error)

    return limited


def hit(scope: str, key: str) -> None:
    """Count one use of a limit, and raise RateLimited if that is one too many."""
    rate = _rate(scope)

    def count(limiter: RateLimiter) -> None:
        if not limiter.hit(rate, scope, key):
            reset = limiter.get_window_stats(rate, scope, key).reset_time
            raise RateLimited(scope, reset - time.time())

    _count(count)


def forget(scope: str, key: str) -> None:
    _count(lambda limiter: limiter.clear(_rate(scope), scope, key))


def _count(action: Callable[[RateLimiter], None]) -> None:
    if not settings.GOLF_RATE_LIMITS:
        return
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


def caller_of(request: Request) -> str:
    """The player, or the address of someone with no token."""
    return str(request.user.pk) if request.user else address_of(request)


def address_of(request: HttpRequest) -> str:
    return address_in(request.META)


def address_in(environ: Mapping[str, Any]) -> str:
    """The client's address, believing only the part of X-Forwarded-For that our proxies wrote."""
    address: str = environ.get("REMOTE_ADDR", "")
    if proxies := settings.GOLF_PROXY_COUNT:
        hops = environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
        if len(hops) >= proxies:
            address = WITH_PORT.sub(r"\1\2", hops[-proxies].strip())
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return str(environ.get("REMOTE_ADDR", ""))
    if isinstance(parsed, ipaddress.IPv6Address):
        # One subscriber has a whole /64.
        return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
    return address
