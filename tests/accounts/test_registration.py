import pytest

from accounts import players
from accounts.models import Player, Token
from tests.factories import PASSWORD, PlayerFactory
from tests.support.api import Api, at_once, ok, problem


def test_an_empty_body_makes_a_guest_with_a_working_token(stranger):
    session = ok(stranger.post("/accounts"), 201)
    assert session["player"]["guest"] is True
    assert ok(Api(token=session["token"]).get("/me")) == session["player"]


def test_a_name_and_password_make_a_full_account(stranger):
    player = ok(stranger.post("/accounts", username="  ada ", password=PASSWORD), 201)["player"]
    assert (player["username"], player["guest"]) == ("ada", False)


def test_a_name_alone_makes_a_guest_of_that_name(stranger):
    player = ok(stranger.post("/accounts", username="ada"), 201)["player"]
    assert (player["username"], player["guest"]) == ("ada", True)


def test_a_password_alone_is_refused(stranger):
    assert "username" in stranger.post("/accounts", password=PASSWORD).json()["errors"]


def test_a_guest_whose_generated_name_is_taken_gets_another(stranger, monkeypatch):
    PlayerFactory(username="BoldLark1")
    monkeypatch.setattr(players, "guest_name", iter(["BoldLark1", "BoldLark2"]).__next__)
    assert ok(stranger.post("/accounts"))["player"]["username"] == "BoldLark2"


@pytest.mark.parametrize("password", ["short", "password123", "8675309123", "ada_lovelace"])
def test_a_weak_password_is_refused(stranger, password):
    response = stranger.post("/accounts", username="ada_lovelace", password=password)
    assert problem(response) == (400, "invalid")
    assert response.json()["errors"]["password"]
    assert not Player.objects.exists()


def test_neither_the_password_nor_the_token_is_stored_as_sent(stranger, settings):
    from config.settings import PASSWORD_HASHERS

    settings.PASSWORD_HASHERS = PASSWORD_HASHERS
    token = ok(stranger.post("/accounts", username="ada", password=PASSWORD))["token"]
    assert Player.objects.get().password.startswith("argon2$argon2id$")
    assert token.removeprefix("golf_") not in str(Token.objects.values().get())
    ok(stranger.post("/tokens", username="ada", password=PASSWORD), 201)


def test_one_of_several_parallel_claims_to_a_name_wins(transactional_db):
    answers = at_once(*[lambda: Api().post("/accounts", username="ada", password=PASSWORD)] * 6)
    assert sorted(answer.status_code for answer in answers) == [201] + [409] * 5
