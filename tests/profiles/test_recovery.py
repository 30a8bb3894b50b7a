import re

import pytest

from notifications.sending import send_due
from tests.factories import PlayerFactory
from tests.support.api import Api, ok, problem

NEW_PASSWORD = "sand-wedge-and-tea"


@pytest.fixture
def ada(db, settings):
    settings.GOLF_RECOVERY = True
    return Api(PlayerFactory(username="ada", email="ada@example.com"))


def ask(client, email):
    response = client.post("/password-reset/", {"email": email}, follow=True)
    send_due()
    return response


def open_link(client, link):
    path, _, secret = link.partition("#")
    return client.post(path, {"link": secret}, follow=True)


def test_a_link_by_email_sets_a_password_once_and_ends_every_token(ada, client, mailoutbox):
    ask(client, "ADA@example.com")
    [mail] = mailoutbox
    assert mail.to == ["ada@example.com"]
    link = re.search(r"http://\S+", mail.body)[0]
    [(form, _)] = open_link(client, link).redirect_chain
    assert link.rpartition("/")[2] not in link.partition("#")[0] + form

    weak = client.post(form, {"new_password1": "short", "new_password2": "short"})
    assert "too short" in weak.text
    ok(ada.get("/me"))

    passwords = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    assert "Your password is set" in client.post(form, passwords, follow=True).text
    assert problem(ada.get("/me")) == (401, "unauthenticated")
    ok(Api().post("/tokens", username="ada", password=NEW_PASSWORD))
    assert "no longer works" in open_link(client, link).text


def test_the_answer_is_the_same_whether_or_not_the_address_is_known(ada, client, mailoutbox):
    PlayerFactory(email="banned@example.com", banned=True)
    answers = [ask(client, f"{name}@example.com") for name in ("ada", "nobody", "banned")]
    assert len({(answer.status_code, answer.content) for answer in answers}) == 1
    assert len(mailoutbox) == 1


def test_accounts_that_share_an_address_share_one_mail(ada, client, mailoutbox):
    PlayerFactory(username="twin", email="ada@example.com")
    ask(client, "ada@example.com")
    [mail] = mailoutbox
    assert sorted(re.findall(r"one for (\w+)", mail.body)) == ["ada", "twin"]
    assert len(set(re.findall(r"http://\S+", mail.body))) == 2


def test_a_made_up_link_does_not_work(ada, client):
    for secret in ("AAAA/x-y", "", "é/é/é"):
        assert "no longer works" in open_link(client, f"/password-reset/open/#{secret}").text


def test_with_no_mail_configured_recovery_is_off_and_says_so(db, client, mailoutbox):
    PlayerFactory(email="ada@example.com")
    assert "recovery is off" in client.get("/password-reset/").text
    assert "recovery is off" in ask(client, "ada@example.com").text
    assert mailoutbox == []
