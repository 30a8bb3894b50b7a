from ipaddress import ip_network

import pytest

from tests.api.world import WEBHOOK_HOST, World
from tests.notifications.conftest import hosts  # noqa: F401


@pytest.fixture
def webhook_host(settings, hosts):  # noqa: F811
    """No name is really looked up, and nothing is sent: the outbox is never run."""
    hosts[WEBHOOK_HOST] = ["127.0.0.1"]
    settings.GOLF_WEBHOOK_NETWORKS = [ip_network("127.0.0.1/32")]


@pytest.fixture
def world(db, clock, webhook_host):
    return World()
