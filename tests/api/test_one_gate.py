"""With `may_see` refusing every stock and solution, no route or admin page may still show one."""

import re

import pytest

from daily.models import Hole
from golf import sealing
from golf.calendar import DAY
from golf.models import Game, Round
from matches.models import Match
from tests.api.routes import routes
from tests.factories import GameFactory, HoleFactory
from tests.matches.conftest import deals  # noqa: F401
from tests.matches.players import Golfer, begin
from tests.staff.desk import Desk, url_of
from tests.support.api import ok
from tests.support.coaching import finished_game
from tests.support.deals import CLEAR, DEAL

# Nobody below turns the last card of the stock, or plays the best line.
SECRET = re.compile(rf'"{DEAL.stock[-1]}"|{DEAL.code}|{CLEAR}|"best_moves"|Talon:')


@pytest.mark.usefixtures("db", "deals")
def test_no_route_or_page_goes_around_the_one_function(clock, monkeypatch):
    ana, ben = Golfer("Ana"), Golfer("Ben")
    begin(ana, ben)
    ben.leave()
    for mode in ("daily", "medal"):
        HoleFactory(mode=mode)
        ana.start(f"/{mode}/today/games")
    round_ = Round.objects.create(player=ana.player, mode="round_standard")
    GameFactory(player=ana.player, mode=round_.mode, round=round_, number=1)
    GameFactory(player=ana.player, damaged=True)
    clock.shift(2 * DAY)
    reviewed = finished_game(ana.player, line="D")
    ok(ana.get(f"/games/{reviewed.pk}/review"))

    ids = {"rounds": round_.pk, "matches": Match.objects.get().pk, "day": "2027-01-05"}
    urls = {
        route.url(**ids, games=game.pk, players=ana.player.pk, mode="daily")
        for route in routes()
        if route.method == "GET"
        for game in ana.player.games.all()
    }
    desk = Desk.holding("daily.view_hole", "golf.view_game", "matches.view_match")
    pages = [url_of(row) for model in (Hole, Game, Match) for row in model.objects.all()]

    def telling():
        answers = {url: ana.request("GET", url, None).getvalue().decode() for url in urls}
        answers |= {page: desk.read(page) for page in pages}
        return {url for url, text in answers.items() if SECRET.search(text)}

    assert len(telling()) > 15  # The walk does find the cards while they may be seen.
    monkeypatch.setattr(sealing, "may_see", lambda viewer, part, of: part is sealing.Part.TABLE)
    clock.shift(5)  # Public answers are kept for a second.
    assert telling() == set()
