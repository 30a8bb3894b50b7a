"""One HTTP request to a receiver, within limits of address, time and size. It uses no database."""

import asyncio
import json
import ssl
from contextlib import suppress
from functools import cache

import httpx
from django.utils import timezone
from django.utils.http import parse_http_date_safe
from django.utils.translation import gettext_noop

from notifications import addresses, outcomes
from notifications.outcomes import SLACK_REFUSES_MESSAGE, SLACK_REFUSES_WEBHOOK, Outcome

TOTAL_SECONDS = 15
CONNECT_SECONDS = 4
MAX_ANSWER_BYTES = 4096


def post(request: httpx.Request) -> Outcome:
    try:
        checked = addresses.resolve(request.url)
    except addresses.BadAddress as refusal:
        return Outcome(str(refusal))
    except OSError:
        return Outcome(gettext_noop("The host in the URL could not be found."))
    try:
        # Only cancelling it bounds a whole exchange. A socket's timeout restarts with every byte.
        return asyncio.run(asyncio.wait_for(_post(request, checked), TOTAL_SECONDS))
    except TimeoutError:
        return Outcome(outcomes.TOO_SLOW.format(n=TOTAL_SECONDS))
    except (httpx.TransportError, OSError):
        return Outcome(gettext_noop("The receiver broke off, or its answer was not HTTP."))


async def _post(request: httpx.Request, checked: list[addresses.Address]) -> Outcome:
    """Unlike a client, a bare transport follows no redirect, uses no proxy and logs no URL."""
    async with httpx.AsyncHTTPTransport(verify=_tls_context()) as transport:
        for address in checked:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return await _read(await transport.handle_async_request(_pinned(request, address)))
    if request.url.scheme == "https":
        return Outcome(
            gettext_noop("The receiver could not be reached, or its certificate was not valid.")
        )
    return Outcome(gettext_noop("The receiver could not be reached."))


def _pinned(request: httpx.Request, address: addresses.Address) -> httpx.Request:
    """The request, sent to a checked address. A second look-up could give a different one."""
    return httpx.Request(
        request.method,
        request.url.copy_with(host=str(address)),
        headers=request.headers,
        content=request.content,
        extensions={
            "sni_hostname": request.url.raw_host.decode(),
            "timeout": {"connect": CONNECT_SECONDS},
        },
    )


async def _read(response: httpx.Response) -> Outcome:
    status = response.status_code
    if response.is_success:
        return Outcome(status=status)
    wait = _retry_after(response.headers.get("Retry-After", ""))
    body = await _short_body(response) if response.is_client_error else ""
    if status == httpx.codes.TOO_MANY_REQUESTS:
        wait = max(wait, _wait_in_body(body))
    elif body in SLACK_REFUSES_WEBHOOK | SLACK_REFUSES_MESSAGE:
        return Outcome(outcomes.REFUSED.format(status=status, body=body), status, refusal=body)
    error = outcomes.REDIRECTED if response.is_redirect else outcomes.ANSWERED
    return Outcome(error.format(status=status), status, wait)


def _retry_after(header: str) -> float:
    if timestamp := parse_http_date_safe(header):
        return timestamp - timezone.now().timestamp()
    with suppress(ValueError):
        return float(header)
    return 0


async def _short_body(response: httpx.Response) -> str:
    body = b""
    async for chunk in response.aiter_raw():
        body += chunk
        if len(body) > MAX_ANSWER_BYTES:
            return ""
    return body.decode(errors="replace").strip()


def _wait_in_body(body: str) -> float:
    """Discord gives the wait in the body too."""
    with suppress(ValueError, LookupError, TypeError, OverflowError, RecursionError):
        return float(json.loads(body)["retry_after"])
    return 0


@cache
def _tls_context() -> ssl.SSLContext:
    return ssl.create_default_context()
