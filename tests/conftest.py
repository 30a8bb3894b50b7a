import os
from datetime import UTC, datetime

import pytest
import time_machine
from django.core.cache import caches
from hypothesis import settings as hypothesis_settings

from api import throttling
from tests.factories import HoleFactory, PlayerFactory
from tests.support.api import Api
from tests.support.lock_order import checking_lock_order
from tests.support.server import Server
from tests.support.services import Postgres, Redis, missing_programs

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

ON_POSTGRES = bool(os.environ.get("TEST_DATABASE_URL"))
NOON = datetime(2027, 1, 5, 12, tzinfo=UTC)


def pytest_addoption(parser):
    parser.addoption("--exhaustive", action="store_true", help="Also run the slowest tests.")


def pytest_collection_modifyitems(config, items):
    """The run on PostgreSQL repeats only the tests that touch the test database."""

    def wanted(item):
        if item.get_closest_marker("exhaustive") and not config.getoption("--exhaustive"):
            return False
        if not ON_POSTGRES:
            return not item.get_closest_marker("postgres")
        fixtures = {"db", "transactional_db"} & set(item.fixturenames)
        return fixtures or item.get_closest_marker("django_db")

    config.hook.pytest_deselected(items=[item for item in items if not wanted(item)])
    items[:] = filter(wanted, items)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nIn CI a skipped test is a failure.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def _nothing_remembered():
    for cache in caches.all():
        cache.clear()
    throttling.in_process.storage.reset()


@pytest.fixture(autouse=ON_POSTGRES)
def lock_faults():
    with checking_lock_order() as faults:
        yield faults
    assert not faults, "\n".join(faults[:5])


@pytest.fixture
def clock():
    """Starts at noon UTC on Tuesday 5 January 2027, and ticks; `clock.move_to` moves it."""
    with time_machine.travel(NOON) as traveller:
        yield traveller


@pytest.fixture
def hole(db, clock):
    return HoleFactory()


@pytest.fixture
def medal(db, clock):
    return HoleFactory(mode="medal")


@pytest.fixture
def api(db):
    return Api(PlayerFactory())


@pytest.fixture
def rival(db):
    return Api(PlayerFactory())


@pytest.fixture
def stranger(db):
    return Api()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """`golf serve` on SQLite, with no rate limits, shared by the whole run."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def _services_installed():
    if reason := missing_programs():
        pytest.skip(reason)


@pytest.fixture(scope="session")
def postgres(_services_installed):
    """A PostgreSQL server for real processes; `postgres.new_database()` gives a URL."""
    with Postgres() as running:
        yield running


@pytest.fixture
def redis(_services_installed):
    with Redis() as running:
        yield running
