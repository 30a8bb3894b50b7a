import json

import pytest
from django.core.management import call_command

from accounts.tokens import issue_token
from tests.factories import PASSWORD, PlayerFactory
from tests.support.api import Api, ok, problem


def sign_in(name, password=PASSWORD):
    return Api().post("/tokens", username=name, password=password)


def test_signing_out_ends_only_that_devices_token(db):
    PlayerFactory(username="Ada")
    phone, laptop = (Api(token=ok(sign_in(name), 201)["token"]) for name in ("Ada", " ada "))
    assert phone.delete("/tokens/current").status_code == 204
    assert problem(phone.get("/me")) == (401, "unauthenticated")
    assert ok(laptop.get("/me"))["username"] == "Ada"


def test_a_wrong_password_an_unknown_name_and_a_guest_get_one_answer(db):
    PlayerFactory(username="ada")
    PlayerFactory(username="guest", as_guest=True)
    answers = [sign_in(name, "wrong") for name in ("ada", "nobody", "guest")]
    assert problem(answers[0]) == (401, "unauthenticated")
    assert len({answer.content for answer in answers}) == 1


def test_a_token_costs_one_query(api, django_assert_num_queries):
    """The other query is the route's own: whether the player is in a competition."""
    with django_assert_num_queries(2) as queries:
        ok(api.get("/me"))
    assert "competitions_entrant" in queries[1]["sql"]


def test_a_banned_player_can_neither_act_nor_sign_in(db):
    player = PlayerFactory(banned=True)
    assert problem(Api(player).get("/me")) == (403, "forbidden")
    assert problem(sign_in(player.username)) == (403, "forbidden")


def test_a_banned_player_can_sign_out(db):
    banned = Api(PlayerFactory(banned=True))
    assert banned.delete("/tokens/current").status_code == 204
    assert problem(banned.get("/me")) == (401, "unauthenticated")


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer no", "Basic YTpi", "Bearer \xff\0\ud800"])
def test_a_missing_or_bad_token_is_unauthenticated(stranger, header):
    response = stranger.request("get", "/me", HTTP_AUTHORIZATION=header)
    assert problem(response) == (401, "unauthenticated")
    assert response["WWW-Authenticate"] == "Bearer"


def test_the_changepassword_command_signs_the_player_out_everywhere(api, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: "a new long passphrase")
    call_command("changepassword", api.player.username.upper(), verbosity=0)
    assert problem(api.get("/me")) == (401, "unauthenticated")
    assert sign_in(api.player.username, "a new long passphrase").status_code == 201


def test_a_player_lists_their_devices_and_programs_and_ends_any_one(api, rival):
    firefox = "Mozilla/5.0 (Android 15; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0"
    body = {"username": api.player.username, "password": PASSWORD}
    ok(Api(token="stale").request("post", "/tokens", body, HTTP_USER_AGENT=firefox))
    bot = Api(token=issue_token(api.player, "Chat bot", "read"))
    listed = ok(api.get("/tokens"))["results"]
    assert [(token["name"], token["scope"], token["current"]) for token in listed] == [
        ("Chat bot", "read", False),
        ("Firefox on Android", "full", False),
        ("A device", "full", True),
    ]
    exported = json.loads(api.get("/me/export").getvalue())["devices"]
    assert [(each["name"], each["scope"]) for each in exported][-1] == ("Chat bot", "read")

    path = f"/tokens/{listed[0]['id']}"
    for refused in (rival.delete(path), api.delete(path[:-1])):
        assert problem(refused) == (404, "not_found")
    assert api.delete(path).status_code == 204
    assert problem(bot.get("/me")) == (401, "unauthenticated")
    assert ok(api.get("/tokens"))["results"] == listed[1:]
    assert problem(Api().get("/tokens")) == (401, "unauthenticated")
