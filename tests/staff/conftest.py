import pytest

from staff.groups import EVERY_RIGHT
from tests.factories import PlayerFactory
from tests.staff.desk import Desk


@pytest.fixture
def boss(db, clock):
    return Desk(PlayerFactory(operator=True))


@pytest.fixture
def all_but(db, clock):
    """`all_but("daily.add_hole")` is staff with every other permission, but no superuser."""
    return lambda *lacking: Desk.holding(*EVERY_RIGHT - set(lacking))
