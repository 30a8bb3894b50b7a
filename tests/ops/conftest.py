import pytest

from tests.ops.testbed import bare_server
from tests.ops.watching import METRICS_TOKEN
from tests.support.environment import zone_at_noon


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    """The settings for an empty database, of each kind in turn."""
    if request.param == "sqlite":
        return {}
    return {"DATABASE_URL": request.getfixturevalue("postgres").new_database()}


@pytest.fixture
def stack(postgres, redis):
    """The settings for an empty PostgreSQL database and a Redis."""
    return {
        "DATABASE_URL": postgres.new_database(),
        "REDIS_URL": redis.url,
        "GOLF_METRICS_TOKEN": METRICS_TOKEN,
        "GOLF_TIME_ZONE": zone_at_noon(),
    }


@pytest.fixture(scope="session")
def testbed(tmp_path_factory):
    """A web process with four threads, the testbed's routes and low limits on streams."""
    limits = {"GOLF_STREAMS_PER_PLAYER": 2, "GOLF_STREAMS_PER_ADDRESS": 3, "GOLF_STREAMS": 5}
    folder = tmp_path_factory.mktemp("testbed")
    settings = {"GOLF_THREADS": 4, "GOLF_RATE_LIMITS": "on", "GOLF_PROXY_COUNT": 1}
    with bare_server(folder, **settings, **limits, GOLF_METRICS_TOKEN=METRICS_TOKEN) as server:
        yield server
