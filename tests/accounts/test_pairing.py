"""The OAuth device flow."""

from datetime import timedelta
from urllib.parse import urlencode

import pytest
import requests
from django.test import Client
from oauthlib.oauth2 import DeviceClient, OAuth2Error
from requests_oauthlib import OAuth2Session

from accounts.models import Pairing
from profiles import banning
from profiles.tasks import clean_up
from tests.factories import PASSWORD, PlayerFactory
from tests.support.api import Api, at_once, ok, problem

GRANT = "urn:ietf:params:oauth:grant-type:device_code"


def post_form(path, **form):
    return Client().post(
        f"/api/v1/oauth/{path}", urlencode(form), "application/x-www-form-urlencoded"
    )


def begin(**form):
    return ok(post_form("device_authorization", **{"client_id": "Chat bot", **form}), 200)


def poll(codes, **form):
    usual = {"grant_type": GRANT, "device_code": codes["device_code"], "client_id": "Chat bot"}
    return post_form("token", **usual | form)


def error(response):
    assert (response.status_code, response["Content-Type"]) == (400, "application/json")
    return response.json()["error"]


def test_a_stock_oauth_client_pairs_and_plays(server, monkeypatch):
    monkeypatch.setenv("OAUTHLIB_INSECURE_TRANSPORT", "1")  # The test server has no TLS.
    api = f"{server.url}/api/v1"
    player = requests.post(f"{api}/accounts", json={}, timeout=60).json()
    with OAuth2Session(client=DeviceClient("Chat bot"), scope=["play"]) as program:
        form = {"client_id": program.client_id, "scope": "play"}
        codes = program.post(f"{api}/oauth/device_authorization", form).json()

        def fetch_token():
            return program.fetch_token(f"{api}/oauth/token", device_code=codes["device_code"])

        with pytest.raises(OAuth2Error, match="authorization_pending"):
            fetch_token()
        requests.post(
            f"{api}/pairings",
            json={"user_code": codes["user_code"]},
            headers={"Authorization": f"Bearer {player['token']}"},
            timeout=60,
        ).raise_for_status()
        assert fetch_token()["scope"] == ["play"]
        assert program.get(f"{api}/me").json()["id"] == player["player"]["id"]
        assert program.post(f"{api}/daily/today/games").status_code == 201


def test_the_player_sees_who_is_asking_and_each_code_works_once(api, rival, client):
    codes = begin(scope="read play")
    typed = codes["user_code"].lower().replace("-", " ")
    asking = ok(api.get(f"/pairings/{typed}"))
    assert (asking["name"], asking["scope"]) == ("Chat bot", "play")
    page = client.get(codes["verification_uri_complete"]).url
    assert page == f"/#/pair?code={codes['user_code']}"
    assert error(poll(codes)) == "authorization_pending"

    assert [ok(api.post("/pairings", user_code=typed)) for _ in range(2)] == [asking] * 2
    assert problem(rival.post("/pairings", user_code=typed)) == (404, "not_found")
    assert error(poll(codes, client_id="Another")) == "invalid_grant"
    granted = poll(codes)
    assert granted["Cache-Control"] == "no-store"
    assert ok(Api(token=granted.json()["access_token"]).get("/me"))["id"] == str(api.player.pk)
    assert error(poll(codes)) == "invalid_grant"
    assert problem(api.post("/pairings", user_code=typed)) == (404, "not_found")


def test_parallel_approvals_and_polls_give_one_token(transactional_db):
    codes, players = begin(), [Api(PlayerFactory()) for _ in range(4)]
    code = codes["user_code"]
    approvals = at_once(*[lambda api=api: api.post("/pairings", user_code=code) for api in players])
    assert sorted(answer.status_code for answer in approvals) == [200, 404, 404, 404]
    polls = at_once(*[lambda: poll(codes)] * 4)
    assert sorted(answer.status_code for answer in polls) == [200, 400, 400, 400]


def test_codes_expire_and_are_then_removed(api, clock):
    approved, waiting = begin(), begin()
    ok(api.post("/pairings", user_code=approved["user_code"]))
    clock.shift(timedelta(seconds=waiting["expires_in"]))
    assert problem(api.post("/pairings", user_code=waiting["user_code"])) == (404, "not_found")
    assert [error(poll(codes)) for codes in (approved, waiting)] == ["expired_token"] * 2
    clock.shift(timedelta(days=1))
    fresh = begin()
    clean_up()
    assert Pairing.objects.get().shown_code == fresh["user_code"]


def test_a_refusal_reaches_the_program(api):
    codes = begin()
    assert api.delete(f"/pairings/{codes['user_code']}").status_code == 204
    assert error(poll(codes)) == "access_denied"
    assert problem(api.post("/pairings", user_code=codes["user_code"])) == (404, "not_found")


@pytest.mark.parametrize(
    ("then", "refusal"),
    [
        (lambda api: banning.set_banned(api.player, True), "access_denied"),
        (lambda api: api.delete("/me"), "invalid_grant"),
        (lambda api: api.patch("/me", password="new-tee", current_password=PASSWORD), None),
        (
            lambda api: api.patch("/me", password="a new tee", current_password=PASSWORD),
            "invalid_grant",
        ),
    ],
    ids=["ban", "deletion", "refused password", "new password"],
)
def test_an_approval_ends_with_whatever_would_end_its_token(api, then, refusal):
    codes = begin()
    ok(api.post("/pairings", user_code=codes["user_code"]))
    then(api)
    assert poll(codes).json().get("error") == refusal


@pytest.mark.parametrize(
    ("form", "code"),
    [
        *(({"client_id": name}, "invalid_request") for name in ("", "x" * 61, "a\0", "a\u202eb")),
        *(({"client_id": "Bot", "scope": scope}, "invalid_scope") for scope in ("full", "read x")),
    ],
)
def test_a_bad_request_to_pair_gets_oauths_error(db, form, code):
    assert error(post_form("device_authorization", **form)) == code


@pytest.mark.parametrize("scope", [{}, {"scope": ""}, {"scope": "read"}])
def test_the_scope_is_read_unless_more_is_asked_for(api, scope):
    assert ok(api.get(f"/pairings/{begin(**scope)['user_code']}"))["scope"] == "read"


def test_a_bad_request_for_the_token_gets_oauths_error(stranger):
    codes = begin()
    assert error(poll(codes, grant_type="password")) == "unsupported_grant_type"
    assert error(poll(codes, device_code=codes["user_code"])) == "invalid_grant"
    assert error(stranger.post("/oauth/token", **codes, grant_type=GRANT)) == "invalid_request"


def test_eager_polls_and_guesses_at_a_code_are_slowed(api, rival, settings):
    settings.GOLF_RATE_LIMITS = True
    rates = {"pairing_poll": "2/hour", "pairing": "2/hour", "pairing_address": "3/hour"}
    settings.GOLF_RATES = settings.GOLF_RATES | rates | {"new_pairing": "1/hour"}
    codes = begin()
    assert problem(post_form("device_authorization", client_id="Bot")) == (429, "rate_limited")
    assert [error(poll(codes)) for _ in range(3)] == [*["authorization_pending"] * 2, "slow_down"]
    guesses = [
        api.get("/pairings/BBBBBBBB"),
        api.delete("/pairings/BBBBBBBB"),
        api.post("/pairings", user_code=codes["user_code"]),
        rival.get("/pairings/BBBBBBBB"),
        rival.get("/pairings/BBBBBBBB"),
    ]
    assert [guess.status_code for guess in guesses] == [404, 404, 429, 404, 429]
