"""A call that succeeds, for every operation.

With no line here, the call is `world.me`'s and has no body. Each parameter of its path is the
world's attribute of that name, and an `{id}` is named by the segment before it: for
`/clubs/{id}/webhooks/{webhook}` they are `world.club` and `world.webhook`.
"""

import re
from urllib.parse import urlencode

from django.test import Client

from tests.accounts.test_pairing import GRANT
from tests.api.routes import JSON
from tests.api.world import WEBHOOK_HOST
from tests.factories import PASSWORD
from tests.notifications.browser import Browser
from tests.support.api import Api
from tests.support.deals import CLEAR


class Call:
    """`by` is the caller. `after` is only there to be made. Other keywords fill in the path."""

    def __init__(self, body=None, *, by=None, after=None, **parameters):
        self.body, self.by, self.parameters = body, by, parameters

    def url(self, **changed):
        return self.route.path.format_map(self.parameters | changed)

    def send(self):
        if self.route.bodies and JSON not in self.route.bodies:
            [form] = self.route.bodies
            return Client().post(f"/api/v1{self.url()}", urlencode(self.body), form)
        return self.by.request(self.route.method, self.url(), self.body)


CASES = {
    # Accounts
    "POST /accounts": lambda w: Call({"username": "Dee", "password": PASSWORD}, by=Api()),
    "POST /tokens": lambda w: Call({"username": "Ana", "password": PASSWORD}, by=Api()),
    "PATCH /me": lambda w: Call({"username": "Ana_2"}),
    "DELETE /me": lambda w: Call({"password": PASSWORD}),
    "POST /players/{id}/reports": lambda w: Call({"reason": "name", "note": "It is rude."}),
    "GET /me/reminders": lambda w: Call(after=w.reminder),
    "POST /me/reminders": lambda w: Call(Browser(f"https://{WEBHOOK_HOST}/push").reminder()),
    # Pairing
    "POST /oauth/device_authorization": lambda w: Call({"client_id": "Chat bot", "scope": "play"}),
    "POST /oauth/token": lambda w: Call(
        {"grant_type": GRANT, "device_code": w.approved_pairing["device_code"]}
    ),
    "POST /pairings": lambda w: Call({"user_code": w.pairing["user_code"]}),
    "GET /pairings/{code}": lambda w: Call(code=w.pairing["user_code"]),
    "DELETE /pairings/{code}": lambda w: Call(code=w.pairing["user_code"]),
    # Games
    "POST /games": lambda w: Call({"mode": "easy", "shuffle": "plain"}),
    "POST /rounds": lambda w: Call({"mode": "round_standard", "shuffle": "plain"}),
    "PUT /games/{id}/moves": lambda w: Call({"moves": CLEAR[:5]}),
    "POST /games/{id}/hint": lambda w: Call({"moves": CLEAR[:40]}),
    "POST /games/{id}/score": lambda w: Call({"moves": CLEAR}),
    "GET /games/{id}/review": lambda w: Call(id=w.finished_practice),
    "GET /games/{id}/analysis": lambda w: Call(id=w.finished_practice),
    # The range
    "GET /puzzles/next": lambda w: Call(after=w.puzzle),
    "POST /puzzles/{id}/answers": lambda w: Call({"moves": "1"}),
    # Records
    "GET /leaderboards/{mode}": lambda w: Call(after=w.finished_game),
    "GET /me/days": lambda w: Call(after=w.finished_game),
    "GET /me/export": lambda w: Call(after=(w.finished_game, w.webhook)),
    "GET /me/games": lambda w: Call(after=w.finished_game),
    "GET /me/rounds": lambda w: Call(after=w.round),
    "GET /me/stats": lambda w: Call(after=w.finished_game),
    # Clubs
    "GET /clubs": lambda w: Call(after=w.club),
    "POST /clubs": lambda w: Call({"name": "The Office"}),
    "PATCH /clubs/{id}": lambda w: Call({"name": "The Annexe"}),
    "POST /clubs/join": lambda w: Call({"invite_code": w.club["invite_code"]}, by=w.newcomer()),
    "PATCH /clubs/{id}/members/{player}": lambda w: Call({"role": "organiser"}),
    "GET /clubs/{id}/requests": lambda w: Call(after=w.applicant),
    "POST /clubs/{id}/requests/{player}": lambda w: Call(player=w.applicant.player.pk),
    "DELETE /clubs/{id}/requests/{player}": lambda w: Call(player=w.applicant.player.pk),
    "GET /me/requests": lambda w: Call(by=w.applicant),
    "GET /invitations/{code}": lambda w: Call(code=w.club["invite_code"]),
    "GET /clubs/{id}/webhooks": lambda w: Call(after=w.webhook),
    "POST /clubs/{id}/webhooks": lambda w: Call(
        {"url": f"https://{WEBHOOK_HOST}/golf", "format": "standard"}
    ),
    # Competitions
    "POST /clubs/{id}/competitions": lambda w: Call(
        {"name": "Winter League", "format": "league", "first_day": "2027-01-06", "days": 28}
    ),
    "GET /clubs/{id}/competitions": lambda w: Call(after=w.competition),
    "GET /me/competitions": lambda w: Call(after=w.competition),
    "PATCH /competitions/{id}": lambda w: Call({"note": "The winner picks the restaurant."}),
    "POST /competitions/{id}/entrants": lambda w: Call({"player": str(w.player)}),
    # Matches
    "POST /matches": lambda w: Call({"holes": 3, "bots": ["novice"]}),
    "POST /matches/join": lambda w: Call({"invite_code": w.match["invite_code"]}, by=w.newcomer()),
    "GET /matches/invitations/{code}": lambda w: Call(code=w.match["invite_code"]),
    "GET /matches/{id}/calendar": lambda w: Call(id=w.tee_time),
    "POST /matches/{id}/bots": lambda w: Call({"bot": "novice"}),
    "PATCH /matches/{id}": lambda w: Call({"name": "The Friday Cup"}),
    "DELETE /matches/{id}/bots/{bot}": lambda w: Call(
        bot="novice", after=w.me.post(f"/matches/{w.match['id']}/bots", bot="novice")
    ),
    "POST /matches/{id}/rematch": lambda w: Call(id=w.finished_match),
    "POST /games/{id}/ready": lambda w: Call({"moves": ""}, id=w.live_match["game"]),
    "GET /me/matches": lambda w: Call(after=w.match),
    "GET /clubs/{id}/matches": lambda w: Call(after=w.match),
}


def call_for(route, world):
    call = CASES.get(str(route), lambda world: Call())(world)
    call.route, call.by = route, call.by or world.me
    for segment, name in re.findall(r"([\w-]+)/\{(\w+)\}", route.path):
        if name not in call.parameters:
            singular = re.sub("(?<=ch)es$|s$", "", segment)
            call.parameters[name] = getattr(world, singular if name == "id" else name)
        value = call.parameters[name]
        call.parameters[name] = str(value["id"] if isinstance(value, dict) else value)
    return call
