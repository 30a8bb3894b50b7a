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
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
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

WHAT_IS_COUNTED = {
    "sign_up": gettext_lazy("Too many new accounts from this network."),
    "sign_in": gettext_lazy("Too many sign-in attempts from this network."),
    "sign_in_name": gettext_lazy("Too many sign-in attempts."),
    "account_change": gettext_lazy("Too many changes to your account."),
    "password_reset": gettext_lazy("Too many password resets."),
    "new_game": gettext_lazy("Too many new games."),
    "hint": gettext_lazy("Too many hints."),
    "review": gettext_lazy("Too many reviews."),
    "analysis": gettext_lazy("Too many requests for an analysis."),
    "export": gettext_lazy("Too many exports."),
    "player_page": gettext_lazy("Too many player pages from this network."),
    "new_match": gettext_lazy("Too many new matches."),
    "match_invite_address": gettext_lazy(
        "Too many tries at a match's invite code from this network."
    ),
    "new_club": gettext_lazy("Too many new clubs."),
    "new_competition": gettext_lazy("Too many new competitions."),
    "report": gettext_lazy("Too many reports."),
    "report_address": gettext_lazy("Too many reports from this network."),
    "webhook": gettext_lazy("Too many new webhooks and tests."),
    "invite": gettext_lazy("Too many tries at an invite code."),
    "invite_address": gettext_lazy("Too many tries at an invite code from this network."),
    "new_pairing": gettext_lazy("Too many new pairings from this network."),
    "pairing": gettext_lazy("Too many tries at a pairing code."),
    "pairing_address": gettext_lazy("Too many tries at a pairing code from this network."),
}

in_process = FixedWindowRateLimiter(MemoryStorage())
_parse_rate = cache(limits.parse)


class RateLimited(APIException):
    status_code = 429
    default_code = "rate_limited"

    def __init__(self, scope: str, seconds: float) -> None:
        self.wait = max(1, math.ceil(seconds))
        what = WHAT_IS_COUNTED.get(scope) or _("Too many requests.")
        super().__init__(f"{what} {_when_to_try(self.wait)}")


def _when_to_try(seconds: int) -> str:
    if seconds < 60:
        n = seconds
        return ngettext("Try again in {n} second.", "Try again in {n} seconds.", n).format(n=n)
    if seconds <= 90 * 60:
        n = math.ceil(seconds / 60)
        return ngettext("Try again in {n} minute.", "Try again in {n} minutes.", n).format(n=n)
    n = math.ceil(seconds / 3600)
    return ngettext("Try again in {n} hour.", "Try again in {n} hours.", n).format(n=n)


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
