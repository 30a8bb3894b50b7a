"""The routes come from the schema, so a new one is tested without being listed."""

import re
import uuid

import pytest
from django.db import transaction

from accounts.errors import OutOfScope
from accounts.tokens import issue_token
from tests.api.routes import routes
from tests.factories import PlayerFactory
from tests.support.api import Api, ok, problem
from tests.support.deals import CLEAR

IDS = {"games": uuid.UUID(int=1), "player": "me", "day": "today", "mode": "daily"}
NEVER_OPEN = re.compile(
    r"(PATCH|DELETE) /me$|.* /me/export|.* /pairings|GET /tokens|DELETE /tokens/\{"
    r"|(?!GET).* /clubs|.*/webhooks|.*/reports|.*/reminders"
)


def program(player, scope):
    return Api(player, issue_token(player, "Chat bot", scope))


def looks_at_tokens(route):
    return route.scope is not None


def routes_open_to(api):
    found = set()
    for route in filter(looks_at_tokens, routes()):
        with transaction.atomic():
            answer = api.request(route.method, route.url(**IDS))
            transaction.set_rollback(True)
        if answer.status_code != 403 or answer.json()["detail"] != OutOfScope.default_detail:
            found.add(str(route))
    return found


def routes_that_name(*scopes):
    return {str(route) for route in routes() if route.scope in scopes}


def test_a_route_is_closed_to_programs_until_its_view_opens_it(db):
    player = PlayerFactory()
    readable, playable = (routes_open_to(program(player, scope)) for scope in ("read", "play"))
    assert readable == routes_that_name("read")
    assert playable == routes_that_name("read", "play")
    assert routes_open_to(Api(player)) == set(map(str, filter(looks_at_tokens, routes())))
    assert {route for route in readable if "GET" not in route} == {"DELETE /tokens/current"}
    assert not list(filter(NEVER_OPEN.match, playable))
    closed_reads = {str(r) for r in routes() if r.method == "GET" and looks_at_tokens(r)} - readable
    assert all(map(NEVER_OPEN.match, closed_reads)), closed_reads


def test_a_program_plays_or_only_reads_and_never_sees_the_email_address(hole):
    player = PlayerFactory(email="ada@example.com")
    reader, bot = program(player, "read"), program(player, "play")
    assert problem(reader.post("/daily/today/games")) == (403, "forbidden")
    bot.play(CLEAR)
    assert ok(reader.get("/leaderboards/daily"))["me"]["rank"] == 1
    assert reader.request("head", "/me").status_code == 200
    emails = [ok(api.get("/me"))["email"] for api in (reader, bot, Api(player))]
    assert emails == ["", "", "ada@example.com"]


@pytest.mark.parametrize("scope", ["read", "play"])
def test_a_program_can_sign_itself_out(db, scope):
    bot = program(PlayerFactory(), scope)
    assert bot.delete("/tokens/current").status_code == 204
    assert problem(bot.get("/me")) == (401, "unauthenticated")
