import pytest

from accounts.lookups import compiled_once
from accounts.models import Player
from tests.factories import PlayerFactory


def test_later_calls_use_their_own_arguments(db):
    ada, bob = PlayerFactory.create_batch(2)
    find = compiled_once(lambda pk, name: Player.objects.filter(pk=pk).filter(username=name))
    assert find(ada.pk, ada.username) == ada
    assert find(bob.pk, bob.username).joined_at == bob.joined_at
    assert find(ada.pk, "' OR ''='") is None


def test_a_query_with_other_parameters_is_refused(db):
    find = compiled_once(lambda name: Player.objects.filter(username=name, email="fixed"))
    with pytest.raises(TypeError, match="just its arguments"):
        find("ada")
