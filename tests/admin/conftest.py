import pytest

from profiles.admin.groups import EVERY_RIGHT
from tests.admin.desk import Desk
from tests.factories import PlayerFactory


@pytest.fixture
def boss(db, clock):
    return Desk(PlayerFactory(operator=True))


@pytest.fixture
def all_but(db, clock):
    """`all_but("daily.add_hole")` is staff with every other permission, but no superuser."""
    return lambda *lacking: Desk.holding(*EVERY_RIGHT - set(lacking))
