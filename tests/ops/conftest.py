import pytest

from tests.ops.watching import METRICS_TOKEN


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
    }
