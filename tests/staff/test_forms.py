"""What happens to any form that is sent twice, or after its sign-in has ended."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from threading import Barrier

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client

from accounts.models import Player
from daily.models import Hole
from tests.factories import PASSWORD, HoleFactory, PlayerFactory
from tests.staff.desk import Desk, history, url_of
from tests.support.deals import BOARD_TEXT

PASTE, ADD_STAFF = "/admin/daily/hole/paste/", "/admin/accounts/player/add/"
DEAL = {"mode": "daily", "date": "2027-01-08", "board": BOARD_TEXT}
NEW_STAFF = {"username": "Marshal", "password": "sand-wedge-44", "again": "sand-wedge-44"}
FORMS = {
    "paste": lambda: (PASTE, DEAL),
    "ban": lambda: (url_of(PlayerFactory(), "ban"), {}),
    "bulk ban": lambda: (f"/admin/accounts/player/selected/ban/?id={PlayerFactory().pk}", {}),
    "delete": lambda: (url_of(PlayerFactory(), "delete"), {}),
    "add staff": lambda: (ADD_STAFF, NEW_STAFF),
    "deal again": lambda: (url_of(HoleFactory(date=date(2027, 1, 6)), "redeal"), {}),
    "add group": lambda: ("/admin/auth/group/add/", {"name": "Marshals"}),
}


def token_of(response):
    tokens = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', response.text)
    return {"csrfmiddlewaretoken": tokens[-1]}


def sign_in(client, player, url="/admin/login/?next=/admin/"):
    credentials = {"username": player.username, "password": PASSWORD}
    return client.post(url, credentials | token_of(client.get(url)), follow=True)


@pytest.mark.parametrize("name", FORMS)
def test_a_form_sent_twice_makes_one_change_and_shows_its_success(boss, name):
    url, data = FORMS[name]()
    data = data | token_of(boss.client.get(url))
    assert boss.do(url, **data) == boss.do(url, **data)
    assert len(history()) == 1


def test_a_form_that_is_opened_again_acts_again(boss):
    url, _ = FORMS["deal again"]()
    for _ in range(2):
        boss.do(url, **token_of(boss.client.get(url)))
    assert len(history()) == 2


def test_the_same_form_acts_again_after_another_change(boss):
    player = PlayerFactory()
    token = token_of(boss.client.get(url_of(player, "ban")))
    for action in ("ban", "unban", "ban"):
        boss.do(url_of(player, action), **token)
    assert Player.objects.get(pk=player.pk).banned


def test_a_refused_form_can_be_sent_again(boss):
    rival = PlayerFactory(username="Marshal")
    data = NEW_STAFF | token_of(boss.client.get(ADD_STAFF))
    assert "is taken" in boss.refused(ADD_STAFF, **data)
    rival.delete()
    boss.do(ADD_STAFF, **data)


def test_two_copies_at_the_same_moment_make_one_change(transactional_db, clock):
    operator, together = PlayerFactory(operator=True), Barrier(2)
    desks = [Desk(operator), Desk(operator)]
    url, _ = FORMS["deal again"]()
    token = token_of(desks[0].client.get(url))

    def press(desk):
        together.wait()
        try:
            return desk.client.post(url, token, follow=True).text
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        pages = list(threads.map(press, desks))
    assert ['<li class="success">Dealt' in page for page in pages] == [True, True]
    assert len(history()) == 1


@pytest.mark.parametrize("signed_in_on_another_tab", [False, True])
def test_pasted_text_outlives_a_sign_in(db, clock, signed_in_on_another_tab):
    operator, client = PlayerFactory(operator=True), Client(enforce_csrf_checks=True)
    sign_in(client, operator)
    data = DEAL | token_of(client.get(PASTE))
    Session.objects.all().delete()
    if signed_in_on_another_tab:
        sign_in(client, operator)
        form = client.post(PASTE, data, follow=True)
    else:
        form = sign_in(client, operator, client.post(PASTE, data).url)
    assert BOARD_TEXT in html.unescape(form.text)
    assert "nothing was changed" in form.text
    assert not Hole.objects.exists()
    assert client.session.get_expiry_age() > 24 * 60 * 60
    client.post(PASTE, DEAL | token_of(form))
    assert Hole.objects.get().date == date(2027, 1, 8)
    assert BOARD_TEXT not in client.get(PASTE).text


def test_a_draft_keeps_no_password(db):
    Client().post(ADD_STAFF, NEW_STAFF)
    assert Session.objects.get().get_decoded()["draft"]["fields"] == {"username": ["Marshal"]}
    assert not Player.objects.exists()
