"""Players who know which match they are in."""

from django.utils import timezone

from leaderboards import ranking
from leaderboards.kinds import RATINGS, Result
from matches.ratings.board import key_of
from tests.factories import PlayerFactory
from tests.support.api import Api, ok


class Golfer(Api):
    def __init__(self, username, **traits):
        super().__init__(PlayerFactory(username=username, **traits))
        self.match_id = None

    def enter(self, response, status=None):
        match = ok(response, status)
        self.match_id = match["id"]
        return match

    def create(self, **settings):
        return self.enter(self.post("/matches", **settings), 201)

    def join(self, match):
        return self.enter(self.post("/matches/join", invite_code=match["invite_code"]), 200)

    def quick(self):
        return self.enter(self.post("/matches/quick"))

    def look(self):
        return ok(self.get(f"/matches/{self.match_id}"))

    def act(self, action, **body):
        return self.post(f"/matches/{self.match_id}/{action}", **body)

    def leave(self):
        assert self.delete(f"/matches/{self.match_id}/players/me").status_code == 204

    def send_ready(self, line, game=None):
        game = game or self.look()["game"]
        return self.post(f"/games/{game['id']}/ready", moves=line)

    def ready(self, run=""):
        game = self.look()["game"]
        return ok(self.send_ready(game["moves"] + run, game), 200)

    def follow(self, line):
        """Say ready with the part of a whole line that belongs to the card now showing."""
        return self.ready(line.split("D")[self.look()["turned"]])

    def seat(self, match=None):
        mine = {"id": str(self.player.pk), "username": self.player.username}
        return next(seat for seat in (match or self.look())["players"] if seat["player"] == mine)


def begin(host, *others, **settings):
    match = host.create(**settings)
    for other in others:
        other.join(match)
    return ok(host.act("start"), 200)


def play_hole(lines, until=17):
    """Each golfer follows their whole line, until the hole ends or that many cards have turned.

    Returns the first golfer's snapshot.
    """
    seen = {golfer: golfer.look() for golfer in lines}
    first = next(iter(lines))
    for turned in range(seen[first]["turned"], until):
        for golfer, line in lines.items():
            if turned <= line.count("D"):
                so_far = "D".join(line.split("D")[: turned + 1])
                ok(golfer.send_ready(so_far, seen[golfer]["game"]))
    return first.look()


def column(match, field):
    return [seat[field] for seat in match["players"]]


def beat(winner, loser):
    """A rated match that the loser concedes."""
    winner.quick(), loser.quick()
    loser.leave()
    return winner.look()


def rate(player, value):
    ranking.set_entry(player.pk, RATINGS, Result(key_of(value), timezone.now(), days=20))


def ratings():
    board = ok(Api(PlayerFactory()).get("/leaderboards/match"))
    return {row["player"]["username"]: row["score"] for row in board["results"]}
