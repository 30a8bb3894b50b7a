import unicodedata
from itertools import product

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.test import Client

from accounts.models import Player
from tests.factories import PASSWORD, PlayerFactory
from tests.support.api import Api, at_once, ok, problem

COMPOSED, DECOMPOSED = (unicodedata.normalize(form, "crème-brûlée-77") for form in ("NFC", "NFD"))
FULL_WIDTH = COMPOSED.replace("77", "７７")


def sign_in(password):
    return Api().post("/tokens", username="ada", password=password).status_code


@pytest.mark.parametrize("path", ["register", "keep my record", "changepassword"])
@pytest.mark.parametrize("chosen", [COMPOSED, DECOMPOSED, FULL_WIDTH])
def test_a_password_works_in_every_form_wherever_it_was_set(db, monkeypatch, path, chosen):
    if path == "register":
        ok(Api().post("/accounts", username="ada", password=chosen))
    elif path == "keep my record":
        ok(Api(PlayerFactory(as_guest=True)).patch("/me", username="ada", password=chosen))
    else:
        monkeypatch.setattr("getpass.getpass", lambda prompt: chosen)
        call_command("changepassword", PlayerFactory(username="ada").username, verbosity=0)
    assert [sign_in(typed) for typed in (COMPOSED, DECOMPOSED, FULL_WIDTH)] == [201] * 3
    assert sign_in("creme-brulee-77") == 401


@pytest.mark.parametrize(
    ("stored", "typed"), [*product([COMPOSED, DECOMPOSED], repeat=2), (FULL_WIDTH, FULL_WIDTH)]
)
def test_a_password_that_was_hashed_as_sent_still_works(db, client, stored, typed):
    ada = PlayerFactory(username="ada", password=make_password(stored), operator=True)
    assert sign_in(typed) == 201
    assert client.post("/admin/login/", {"username": "ada", "password": typed}).status_code == 302
    ok(Api(ada).patch("/me", email="ada@example.com", current_password=typed))


def test_separate_accents_do_not_lengthen_a_short_password():
    with pytest.raises(ValidationError, match="too short"):
        validate_password(unicodedata.normalize("NFD", "éàèùç"))


def test_keeping_a_record_can_be_repeated_after_a_lost_answer(db):
    guest = Api(PlayerFactory(as_guest=True))
    form = {"username": "ada", "password": PASSWORD, "email": "ada@example.com"}
    first = ok(guest.patch("/me", **form))
    laptop = Api(guest.player)
    assert ok(guest.patch("/me", **form)) == first == ok(laptop.get("/me"))
    assert problem(guest.patch("/me", **form | {"password": COMPOSED})) == (400, "invalid")


def test_keeping_a_record_twice_at_once_succeeds_twice(transactional_db):
    guest = Api(PlayerFactory(as_guest=True))
    answers = at_once(*[lambda: guest.patch("/me", username="ada", password=PASSWORD)] * 4)
    assert [ok(answer)["guest"] for answer in answers] == [False] * 4


def test_deleting_an_account_checks_the_password_if_one_is_given(api):
    wrong, empty = (api.request("delete", "/me", {"password": text}) for text in ("wrong", ""))
    assert (problem(wrong), problem(empty)) == ((401, "unauthenticated"), (400, "invalid"))
    assert api.request("delete", "/me", {"password": PASSWORD}).status_code == 204
    assert not Player.objects.exists()


def test_a_reset_form_sent_without_its_cookie_is_refused_in_plain_words(db):
    refused = Client(enforce_csrf_checks=True).post("/password-reset/", {"email": "a@example.com"})
    assert (refused.status_code, "blocking this site's cookies" in refused.text) == (403, True)
