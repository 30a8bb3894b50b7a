from tests.factories import GameFactory
from tests.staff.desk import url_of
from tests.support.api import ok
from tests.support.puzzles import RIGHT, stock_puzzle
from training.models import Puzzle


def test_staff_see_the_stock_and_no_players_own_puzzle(boss, api):
    puzzle = stock_puzzle()
    game = GameFactory(player=api.player)
    own = Puzzle.objects.create(theme="counting", stored=puzzle.stored, game=game, move_index=0)
    ok(api.get("/puzzles/next"))
    ok(api.post(f"/puzzles/{puzzle.pk}/answers", moves=RIGHT))

    listed = boss.read("/admin/training/puzzle/?only=counting")
    assert (str(puzzle) in listed, str(own) in listed) == (True, False)
    page = boss.read(url_of(puzzle))
    assert "plays 6♥ from column 2" in page
    assert "1 of 1 right" in page
    assert "1 of 1 right" in boss.read(url_of(api.player))
    assert boss.client.get(url_of(own)).url == "/admin/training/puzzle/"
