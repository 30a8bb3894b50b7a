"""A client written for the first release, against today's service on that release's data."""

import pytest
import requests
import schemathesis

from tests.release import first
from tests.support.deals import line_for
from tests.support.server import Server

pytestmark = pytest.mark.exhaustive

SCHEMA = schemathesis.openapi.from_dict(first.SCHEMA)


class ReleasedClient:
    """Raises on any answer that the released schema, with its closed enums, does not allow."""

    def __init__(self, url):
        self.url, self.token, self.used = url, None, set()

    def __call__(self, request, status=None, query=None, body=None, **parameters):
        method, route = request.split()
        route = f"/api/v1{route}"
        response = requests.request(
            method,
            self.url + route.format(**parameters),
            params=query,
            json=body,
            headers={"Authorization": f"Bearer {self.token}"} if self.token else {},
            timeout=60,
        )
        assert response.status_code == status if status else response.ok, response.text
        SCHEMA[route][method].validate_response(response)
        self.used.add((method.lower(), route))
        return response.json() if response.content else None


@pytest.fixture(params=["sqlite", "postgres"])
def call(request, tmp_path):
    if request.param == "sqlite":
        first.unpack_database(tmp_path)
        server = Server(tmp_path)
    else:
        server = Server(tmp_path, DATABASE_URL=request.getfixturevalue("postgres").new_database())
        server.manage("restore", str(first.BACKUP))
    with server:
        yield ReleasedClient(server.url)


def finish(call, game):
    return call("POST /games/{id}/score", id=game["id"], body={"moves": line_for(game)})


def play_the_shared_holes(call):
    assert finish(call, call("POST /daily/{day}/games", day="today"))["standing"]["rank"] == 1
    medal = call("POST /medal/{day}/games", day="today")["id"]
    call("PUT /games/{id}/moves", id=medal, body={"moves": "D"})
    assert call("POST /games/{id}/hint", 409, id=medal, body={})["code"] == "sealed"
    for mode in ("daily", "medal"):
        call(f"GET /{mode}/{{day}}", day="today")
        call(f"GET /{mode}")


def play_alone(call):
    game = call("POST /games", body={"mode": "easy", "shuffle": "plain"})
    call("POST /games/{id}/hint", id=game["id"], body={})
    call("POST /games/{id}/score", 422, id=game["id"], body={"moves": ""})
    finish(call, game)
    call("GET /games/{id}", id=game["id"])
    call("GET /games/{id}/review", id=game["id"])
    round_ = call("POST /rounds", body={"mode": "round_standard", "shuffle": "plain"})["id"]
    finish(call, call("POST /rounds/{id}/games", id=round_))
    call("GET /rounds/{id}", id=round_)


def run_a_club(call):
    [office] = call("GET /clubs")["results"]
    call("POST /clubs/join", body={"invite_code": office["invite_code"]})
    call("POST /clubs/{id}/invite", id=office["id"])
    call("PATCH /clubs/{id}", id=office["id"], body={"name": "The Annexe"})
    call("GET /clubs/{id}", id=office["id"])
    call("DELETE /clubs/{id}/members/{player}", id=office["id"], player="me")
    call("DELETE /clubs/{id}", id=call("POST /clubs", body={"name": "Brief"})["id"])


def start_a_match(call):
    """On another, newer device. The released routes must give this client no value that is new."""
    matches, signed_in = f"{call.url}/api/v1/matches", {"Authorization": f"Bearer {call.token}"}
    match = requests.post(matches, json={"bots": ["novice"]}, headers=signed_in).json()
    requests.post(f"{matches}/{match['id']}/start", headers=signed_in).raise_for_status()


def test_every_released_route_answers_as_the_released_schema_says(call):
    for name in ("admin", "Zoë_7", "ana"):
        account = {"username": name, "password": first.RECORDED["password"]}
        call.token = call("POST /tokens", body=account)["token"]
    play_the_shared_holes(call)
    play_alone(call)
    run_a_club(call)
    start_a_match(call)

    for mode in call("GET /modes")["modes"]:
        if mode["mode"] != "practice":
            call("GET /leaderboards/{mode}", mode=mode["mode"], query={"around": "me"})
    for route in ("/me", "/me/games", "/me/rounds", "/me/stats", "/me/export"):
        call(f"GET {route}")
    call("PATCH /me", 409, body={"username": "Zoë_7"})
    call("PATCH /me", body={"username": "Ana_2"})
    call("DELETE /tokens/current")
    call("GET /me", 401)
    call.token = call("POST /accounts", body={})["token"]
    call("DELETE /me")
    call.token = first.RECORDED["tokens"]["Ana"]
    call("DELETE /me")
    assert call.used == set(first.OPERATIONS)
