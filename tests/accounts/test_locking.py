from functools import partial

import pytest
from django.db.transaction import TransactionManagementError, atomic

from accounts import players
from leaderboards.clubs import membership
from leaderboards.models import Club
from tests.factories import PlayerFactory


@pytest.mark.postgres
def test_a_lock_outside_a_transaction_is_refused_even_after_a_proper_one(transactional_db):
    player = PlayerFactory()
    with atomic():
        assert players.lock(player) == player
    with pytest.raises(TransactionManagementError):
        players.lock(player)


@pytest.mark.postgres
@pytest.mark.parametrize("in_order", [True, False])
@pytest.mark.parametrize("second", ["player", "club"])
def test_the_check_finds_locks_that_are_taken_out_of_order(db, lock_faults, second, in_order):
    first, other = sorted(PlayerFactory.create_batch(2), key=lambda player: player.pk)
    club = membership.create_club(first, "Club")
    later = {
        "player": partial(players.lock, other),
        "club": partial(Club.objects.filter(pk=club.pk).update, name="Renamed"),
    }
    locks = [partial(players.lock, first), later[second]]
    with atomic():
        for lock in locks if in_order else reversed(locks):
            lock()
    assert len(lock_faults) == (0 if in_order else 1)
    lock_faults.clear()
