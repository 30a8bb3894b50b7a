import socket
from ipaddress import ip_network

import pytest

from tests.factories import PlayerFactory
from tests.notifications.receiver import Receiver
from tests.support.api import Api, ok


@pytest.fixture(autouse=True)
def hosts(monkeypatch):
    """The names that can be looked up. None of these tests asks a name server."""
    names, getaddrinfo = {"localhost": ["127.0.0.1"]}, socket.getaddrinfo

    def look_up(host, port, *args, **kwargs):
        host = host.decode() if isinstance(host, bytes) else host
        numeric = {"type": socket.SOCK_STREAM, "flags": socket.AI_NUMERICHOST}
        addresses = names.get(host, [host])
        return [found for address in addresses for found in getaddrinfo(address, port, **numeric)]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return names


@pytest.fixture
def receiver(settings):
    settings.GOLF_WEBHOOK_NETWORKS = [ip_network("127.0.0.1/32")]
    with Receiver() as running:
        yield running


class Owner(Api):
    def __init__(self, club_name="Owls"):
        super().__init__(PlayerFactory(email="owner@example.com"))
        self.club = ok(self.post("/clubs", name=club_name))
        self.path = f"/clubs/{self.club['id']}/webhooks"

    def add(self, url, format="standard"):
        return ok(self.post(self.path, url=url, format=format), 201)

    def ping(self, webhook):
        ok(self.post(f"{self.path}/{webhook['id']}/test"), 202)

    def listed(self):
        return ok(self.get(self.path))["results"]

    def invite(self, name):
        member = Api(PlayerFactory(username=name))
        ok(member.post("/clubs/join", invite_code=self.club["invite_code"]))
        return member


@pytest.fixture
def owner(db, clock):
    return Owner()
