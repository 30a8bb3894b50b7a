"""Walks every route to show that secrets stay secret."""

import json
import re
from dataclasses import replace

import pytest
from django.apps import apps
from django.core.cache import caches
from django.db import transaction

from accounts.models import Player
from api import examples
from community.push_key import push_key
from daily.models import Hole, PooledOrder
from golf.models import Game
from tests.api.routes import routes
from tests.factories import HoleFactory, PlayerFactory
from tests.support.api import Api, ok
from tests.support.deals import CLEAR, DEAL, LINES, WORST, played_out

RANDOM = re.compile(rb'[0-9a-f]{8}-[0-9a-f-]{27}|golf_[\w-]+|"invite_code":"\w+"')

pytestmark = pytest.mark.usefixtures("webhook_host")


def attempt(api, route, url, body):
    """One request's answer, with whatever it did rolled back."""
    for cache in caches.all():
        cache.clear()
    with transaction.atomic():
        response = api.request(route.method, url, body)
        transaction.set_rollback(True)
    return response


def bodies_for(route, lines, deals):
    """What an inquisitive player would send."""
    if "moves" in route.fields and route.path.startswith("/games"):
        return [{"moves": line} for line in lines] + [{"moves": lines[0], "score": 0}]
    if "deal" in route.fields:
        as_json = ({"columns": d.columns, "waste": d.waste, "stock": d.stock} for d in deals)
        return [{"mode": "practice", "deal": deal} for deal in as_json]
    return [json.loads(examples.file_of(route.operation).read_bytes())["request"]]


@pytest.mark.parametrize("moment", ["open", pytest.param("closed", marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize(
    "turns", [1, *(pytest.param(n, marks=pytest.mark.exhaustive) for n in (0, 14))]
)
def test_no_route_tells_apart_two_medals_that_differ_only_in_unturned_cards(
    api, rival, stranger, medal, clock, turns, moment
):
    HoleFactory(deal=replace(DEAL, columns=tuple(column[::-1] for column in DEAL.columns)))
    push_key()  # A site makes it at its first start. Made by a request, it would be rolled back.
    game = api.start("/medal/today/games")
    saved = ""
    for _ in range(turns):
        saved = ok(api.save(game, f"{saved}D"))["moves"]
    twin = replace(DEAL, stock=DEAL.stock[:turns] + DEAL.stock[turns:][::-1])
    clock.move_to(medal.closes_at if moment == "closed" else medal.opens_at, tick=False)
    for mode in ("daily", "medal"):
        HoleFactory(mode=mode, date=medal.closes_at.date(), deal=DEAL.shuffled())

    # One more turn rightly shows the player a card, so it is the one probe left out.
    probes = ["", "DD", *"1234567", *(f"D{column}" for column in "1234567"), "D" * 17]
    lines = [saved + probe for probe in probes] + [played_out(deal) for deal in (DEAL, twin)]
    ids = {"games": game["id"], "rounds": game["id"], "clubs": game["id"], "player": "me"}
    requests = [
        (caller, route, route.url(**ids, day="2027-01-05", mode="medal"), body)
        for caller in (api, rival, stranger)
        for route in routes()
        for body in bodies_for(route, lines, (DEAL, twin))
    ]

    def answers():
        return [
            (
                str(route),
                body,
                answer.status_code,
                answer.get("ETag"),
                RANDOM.sub(b"", answer.content),
            )
            for caller, route, url, body in requests
            for answer in [attempt(caller, route, url, body)]
        ]

    first = answers()
    Hole.objects.filter(pk=medal.pk).update(deal=twin, solution="D")
    PooledOrder.objects.update(example=twin.code, deal=twin)
    Game.objects.update(deal=twin)
    assert answers() == first
    assert {status for _, _, status, _, _ in first} >= {200, 201, 401, 404, 409, 422}

    clock.move_to(medal.final_at)  # The walk does see the cards once they may be seen.
    assert any(twin.stock[-1].encode() + b'"]}' in answer[-1] for answer in answers())


def everything_stored():
    return {model: list(model.objects.order_by("pk").values()) for model in apps.get_models()}


@pytest.mark.exhaustive
@pytest.mark.parametrize("signed_in", [False, True])
def test_no_route_lets_anyone_else_read_or_change_what_is_private(hole, medal, signed_in):
    owner = Api(PlayerFactory(email="private@example.com"))
    round_ = owner.start("/rounds", mode="round_standard", shuffle="plain")
    club = owner.start("/clubs", name="Secret Society")
    games = [
        owner.play(LINES[WORST]),
        ok(owner.save(owner.start(), CLEAR[:20])),
        owner.start("/medal/today/games"),
        owner.start("/games", mode="easy", shuffle="plain"),
        owner.start(f"/rounds/{round_['id']}/games"),
    ]
    secrets = [
        *("private@example.com", club["name"], club["invite_code"], club["id"], round_["id"]),
        *(LINES[WORST], CLEAR[:20], owner.token, owner.player.password),
        *(game["id"] for game in games[1:]),
    ]
    caller = Api(PlayerFactory()) if signed_in else Api()
    before = everything_stored()

    for game, route in ((game, route) for game in games for route in routes()):
        ids = {"games": game["id"], "rounds": round_["id"], "clubs": club["id"]}
        url = route.url(**ids, player=owner.player.pk, day="today", mode="daily")
        for body in bodies_for(route, [CLEAR], [DEAL]):
            with transaction.atomic():
                answer = caller.request(route.method, url, body)
                if "{id}" in route.path:
                    assert answer.status_code in (401, 404), route
                    assert everything_stored() == before, route
                assert not [secret for secret in secrets if secret in answer.text], route
                assert Player.objects.values().get(pk=owner.player.pk) in before[Player]
                transaction.set_rollback(True)
    assert caller.get("/leaderboards/daily", club=club["id"]).status_code in (401, 404)
