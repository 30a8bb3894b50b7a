import pytest

from golf.coaching import audit, handicaps
from golf.models import Game, Handicap
from tests.factories import PlayerFactory
from tests.support.coaching import analysed_medal


@pytest.fixture
def players(db, monkeypatch):
    """Each has a handicap of 3, and they fill more than one batch."""
    monkeypatch.setattr(audit, "BATCH", 2)
    players = PlayerFactory.create_batch(3)
    for player in players:
        analysed_medal(player, days_ago=1, given_away=2)
        analysed_medal(player, days_ago=2, given_away=4)
    handicaps.lock_and_refresh([player.pk for player in players])
    return players


@pytest.mark.parametrize(
    ("damage", "words", "repaired"),
    [
        (lambda: Handicap.objects.update(value=9), "is 9.0, and the analyses give 3.0", [3] * 3),
        (lambda: Handicap.objects.all().delete(), "is missing, and the analyses give 3.0", [3] * 3),
        (lambda: Game.objects.update(damaged=True), "is 3.0, and the analyses give none", []),
    ],
)
def test_a_wrong_handicap_is_found_and_then_repaired(players, damage, words, repaired):
    assert list(audit.differences()) == []
    damage()
    expected = {f"Player {player.username!r}: the handicap {words}." for player in players}
    assert set(audit.differences()) == set(audit.differences(rebuild=True)) == expected
    assert list(Handicap.objects.values_list("value", flat=True)) == repaired
    assert list(audit.differences()) == []


def test_a_handicap_that_was_being_stored_is_no_difference(players, monkeypatch):
    def lock_once_stored(suspects):
        handicaps.refresh(suspects)
        return set(suspects)

    analysed_medal(players[0], days_ago=3, given_away=9)
    monkeypatch.setattr(audit, "lock_players", lock_once_stored)
    assert list(audit.differences()) == []
