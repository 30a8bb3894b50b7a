"""Which addresses a webhook or a push may go to. Otherwise a player could reach our network."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

Address = IPv4Address | IPv6Address

NAT64 = ip_network("64:ff9b::/96")
LOOKUP_SECONDS = 2
NOT_A_URL = gettext_lazy("Give the whole URL, starting with https:// or http://.")

_lookups = ThreadPoolExecutor(4, thread_name_prefix="lookup")


class BadAddress(Exception):
    """Says why, in a sentence for whoever gave the URL."""


def site_url(request: HttpRequest) -> str:
    """This site's own address, which is kept for the links in messages that are sent later."""
    return f"{request.scheme}://{request.get_host()}"


def is_allowed(address: Address) -> bool:
    if any(address in network for network in settings.GOLF_WEBHOOK_NETWORKS):
        return True
    if isinstance(address, IPv6Address):
        if embedded := _ipv4_within(address):
            return is_allowed(embedded)
        if address.is_site_local:
            return False
    return address.is_global and not (address.is_multicast or address.is_reserved)


def _ipv4_within(address: IPv6Address) -> IPv4Address | None:
    if address in NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour


def resolve(url: httpx.URL) -> list[Address]:
    """Look up the URL's host. Raises BadAddress if any address is not allowed, or OSError."""
    found = socket.getaddrinfo(url.raw_host, None, type=socket.SOCK_STREAM)
    addresses = list(dict.fromkeys(ip_address(socket_address[0]) for *_, socket_address in found))
    if not all(map(is_allowed, addresses)):
        raise BadAddress(_("That URL leads to a private or local address, which is not allowed."))
    return addresses


def check_url(text: str) -> None:
    """A host that cannot be looked up now is accepted, since every delivery checks it again."""
    try:
        url = httpx.URL(text)
        valid = (
            url.scheme in ("http", "https")
            and url.host
            and (url.port is None or 0 < url.port < 2**16)
        )
    except (httpx.InvalidURL, UnicodeError):
        valid = False
    if not valid or any(character.isspace() for character in text):
        raise BadAddress(NOT_A_URL)
    if url.userinfo:
        raise BadAddress(_("The URL cannot have a user name or a password before its host."))
    lookup = _lookups.submit(resolve, url)
    with suppress(OSError):  # TimeoutError is one.
        lookup.result(LOOKUP_SECONDS)
    lookup.cancel()
