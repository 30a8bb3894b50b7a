import pytest

from tests.competitions.office import Office


@pytest.fixture
def office(db, clock):
    return Office(clock)
