"""Walks every route and admin page, to show that a live hole gives nothing away.

Two worlds differ only in what must be secret. Whatever is asked, the answers must be the same.
"""

import re
from dataclasses import replace

import pytest
from django.db.models import F

from golf import engine
from golf.holes import Hole
from golf.models import Game
from matches import bots
from matches.models import Match
from tests.api.routes import routes
from tests.api.test_privacy import RANDOM, attempt, bodies_for
from tests.matches.players import Golfer, begin, play_hole
from tests.staff.desk import Desk, url_of
from tests.support.api import ok, problem
from tests.support.deals import CLEAR, DEAL, played_out

CSRF = re.compile(r'name="csrfmiddlewaretoken" value="\w+"|name="\w+" value="[\w-]{20,}"')
ABOUT_PLAY = re.compile(r"/(games|matches|me|players|leaderboards|clubs/{id}/matches)")


class Walk:
    """Everything that some callers can ask about a match, and what staff with few rights see."""

    def __init__(self, callers, lines, deals, caplog):
        match, self.caplog = Match.objects.get(), caplog
        games = list(Game.objects.select_related("player"))
        self.requests = dict.fromkeys(
            (caller, route, url, index)
            for caller in callers
            for route in routes()
            if ABOUT_PLAY.match(route.path)
            for game in games
            for ids in [
                {"games": game.pk, "players": game.player_id or game.pk, "clubs": match.club_id}
            ]
            for url in [route.url(**ids, matches=match.pk, code=match.invite_code, mode="easy")]
            for index in range(len(bodies_for(route, lines, deals)))
            # Someone else's game is refused whatever the line, so one line is enough.
            if index == 0 or game.player == caller.player or "moves" not in route.fields
        )
        self.lines, self.deals = lines, deals
        self.desk = Desk.holding("matches.view_match", "golf.view_game", "accounts.view_player")
        self.pages = ["/admin/matches/match/", "/admin/golf/game/", url_of(match)]
        self.pages += [url_of(row) for game in games if game.player for row in (game, game.player)]

    def answers(self):
        self.caplog.clear()
        found = [
            (str(route), answer.status_code, answer.get("ETag"), RANDOM.sub(b"", answer.getvalue()))
            for caller, route, url, index in self.requests
            for answer in [
                attempt(caller, route, url, bodies_for(route, self.lines, self.deals)[index])
            ]
        ]
        found += [CSRF.sub("", self.desk.read(page)) for page in self.pages]
        return found + [record.getMessage() for record in self.caplog.records]

    def first_difference(self, earlier):
        """Pytest would take minutes to compare the whole lists."""
        pairs = zip(earlier, self.answers(), strict=True)
        return next((_where_they_part(*pair) for pair in pairs if pair[0] != pair[1]), None)


def _where_they_part(*answers):
    texts = [str(answer) for answer in answers]
    same = next((at for at, (a, b) in enumerate(zip(*texts, strict=False)) if a != b), 0)
    return [f"{text[:60]} ... {text[max(0, same - 100) : same + 100]}" for text in texts]


@pytest.fixture
def club(ana, course):
    return ana.start("/clubs", name="Links")


@pytest.fixture
def member(club):
    member = Golfer("Member")
    ok(member.post("/clubs/join", invite_code=club["invite_code"]))
    return member


@pytest.mark.exhaustive
@pytest.mark.parametrize("turns", [0, pytest.param(13, marks=pytest.mark.exhaustive)])
def test_nothing_tells_apart_two_holes_that_differ_only_in_unturned_cards(
    ana, ben, cat, club, member, stranger, turns, caplog
):
    # Two players are still to act, so that no one request can rightly turn a card.
    dan = Golfer("Dan")
    begin(ana, ben, cat, dan, bots=["novice"], club=club["id"])
    play_hole(dict.fromkeys((ana, ben, cat, dan), played_out()), until=turns)
    cat.leave()
    twin = replace(DEAL, stock=DEAL.stock[:turns] + DEAL.stock[turns:][::-1])
    probes = ["", "5", "2", "D", "D2", "D6", "D" * 17]
    lines = ["D" * turns + probe for probe in probes] + [played_out(deal) for deal in (DEAL, twin)]
    walk = Walk((ana, cat, member, stranger), lines, (DEAL, twin), caplog)

    first = walk.answers()
    Hole.objects.update(deal=twin), Game.objects.update(deal=twin)
    Game.objects.filter(bot="novice").update(moves=bots.line_of("novice", twin, engine.STANDARD))
    assert walk.first_difference(first) is None
    assert {answer[1] for answer in first if type(answer) is tuple} >= {200, 404, 409, 422}


def test_nothing_shows_a_rivals_run_before_the_turn_that_ends_it(
    ana, ben, cat, club, member, caplog
):
    begin(ana, ben, cat, club=club["id"])
    play_hole({ana: CLEAR, ben: CLEAR, cat: CLEAR}, until=16)
    settled = ben.look()["game"]["moves"]
    ben.follow(CLEAR)
    walk = Walk((ana, member), [settled], [DEAL], caplog)

    cleared = walk.answers()
    Game.objects.filter(player=ben.player).update(
        moves=settled, score=None, cleared=False, finished_at=None, version=F("version") - 2
    )
    assert walk.first_difference(cleared) is None


def test_a_holes_games_open_to_everyone_only_when_it_has_ended(ana, ben, stranger):
    begin(ana, ben, holes=3)
    play_hole({ana: CLEAR, ben: CLEAR}, until=16)
    url = f"/games/{ana.follow(CLEAR)['game']['id']}"
    layout = {"columns": DEAL.columns, "waste": DEAL.waste, "stock": DEAL.stock[::-1]}
    assert ok(ana.get(url))["status"] == "finished"
    assert problem(stranger.get(url)) == problem(ben.get(url)) == (404, "not_found")
    assert problem(ana.get(f"{url}/review")) == (409, "sealed")
    assert problem(ana.get(f"{url}/analysis")) == (409, "sealed")
    assert problem(ben.post("/games", mode="practice", deal=layout)) == (409, "sealed")

    ben.follow(CLEAR)
    assert ok(stranger.get(url))["moves"] == CLEAR
    ok(ben.post("/games", mode="practice", deal=layout), 201)


def test_a_stock_is_masked_until_its_hole_is_revealed_whatever_the_match_says(ana, ben):
    begin(ana, ben)
    Match.objects.update(turns_at=None)
    (exported,) = ok(ana.get("/me/export"))["matches"]
    for game in (ana.look(), ana.look()["game"], *exported["games"]):
        assert game["deal"]["stock"] == [None] * 16
