import pytest
from django.core.management import call_command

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
    with django_assert_num_queries(1):
        ok(api.get("/me"))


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
