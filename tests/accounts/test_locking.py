import pytest
from django.db.transaction import TransactionManagementError, atomic

from accounts import players
from tests.factories import PlayerFactory


@pytest.mark.postgres
def test_a_lock_outside_a_transaction_is_refused_even_after_a_proper_one(transactional_db):
    player = PlayerFactory()
    with atomic():
        assert players.lock(player) == player
    with pytest.raises(TransactionManagementError):
        players.lock(player)
