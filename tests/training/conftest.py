import pytest

from tests.support.coaching import analyse_queue, finished_game
from tests.support.puzzles import CARELESS


@pytest.fixture
def analysed(api):
    """`analysed()` is a careless game of the player's that the coach has been over."""

    def play(by=api, line=CARELESS, **fields):
        game = finished_game(by.player, line, **fields)
        assert by.get(f"/games/{game.pk}/analysis").status_code == 202
        analyse_queue()
        return game

    return play
