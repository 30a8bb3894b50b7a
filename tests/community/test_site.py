import re

import pytest
from django.core.cache import caches
from django.db import OperationalError

from accounts.guests import GONE_AFTER
from accounts.models import Player
from community import site
from community.models import PushKey
from community.pages import default_privacy
from languages.catalogues import offered
from notifications import outbox
from profiles.deletion import IDLE_GUEST_AGE
from tests.factories import PASSWORD, PlayerFactory
from tests.staff.desk import Desk, history
from tests.support.api import Api, ok, problem

SETTINGS = "/admin/community/sitesettings/"


@pytest.fixture
def change(db):
    """Sends one of the admin's forms, and lets the second pass for which settings are cached."""
    desk = Desk(PlayerFactory(operator=True))

    def send(form, **fields):
        desk.do(f"{SETTINGS}{form}/", **fields)
        caches["local"].clear()

    send.desk = desk
    return send


def test_a_new_site_is_open_and_has_a_privacy_page_but_no_terms(stranger, client):
    assert ok(stranger.get("/site")) == {
        "languages": offered(),
        "name": "Daily Golf",
        "contact_url": "",
        "announcement": "",
        "announced_at": None,
        "invitation_only": False,
        "privacy_url": "/privacy",
        "terms_url": "",
        "push_key": PushKey.objects.get().public,
    }
    assert "<h2>Who can see it</h2>" in client.get("/privacy").text
    assert client.get("/terms").status_code == 404
    assert "Disallow: /admin/" in client.get("/robots.txt").text


def test_the_name_and_contact_show_at_once_and_stay_text(change, stranger, client):
    change("name", name=" <b>R&D</b>  Golf ", contact="mailto:golf@example.com")
    change("announcement", announcement="Closed on Friday")
    shown = ok(stranger.get("/site"))
    assert (shown["name"], shown["announcement"]) == ("<b>R&D</b> Golf", "Closed on Friday")
    assert shown["contact_url"] == "mailto:golf@example.com"
    for url in ("/", "/privacy", "/password-reset/", "/admin/login/"):
        page = client.get(url).text
        assert "&lt;b&gt;R&amp;D&lt;/b&gt; Golf" in page, url
        assert "<b>R&D" not in page, url
    assert history()[-1][1] == "Announced “Closed on Friday”."


def test_an_announcement_posted_again_is_a_new_one(change, stranger):
    times = []
    for form in ("announcement", "terms", "announcement"):
        change(form, announcement="Closed on Friday")
        times.append(ok(stranger.get("/site"))["announced_at"])
    assert times[0] == times[1] < times[2]


def test_a_line_break_counts_once_towards_a_texts_limit(change):
    change("terms", terms="\r\n".join(["a"] * 10_000) + "b")
    assert "20001" in change.desk.refused(f"{SETTINGS}terms/", terms="\r\n".join(["a"] * 10_001))


@pytest.mark.parametrize("contact", ["javascript://x.example/%0aalert(1)", "example.com", "ask Al"])
def test_a_contact_is_an_address_or_a_web_page(change, contact):
    assert "Give an email" in change.desk.refused(f"{SETTINGS}name/", name="Golf", contact=contact)


@pytest.mark.parametrize("page", ["privacy", "terms"])
def test_a_page_is_markdown_with_no_html_or_script(change, client, page):
    text = "## Play fair\r\n<script>x</script> [a](javascript:x) [b](https://b.example)"
    change(page, **{page: text})
    shown = client.get(f"/{page}").text
    assert "<h2>Play fair</h2>" in shown
    assert '<a href="https://b.example">b</a>' in shown
    assert not re.search('<script|href="javascript', shown)


def test_the_default_privacy_text_is_offered_but_never_stored(change):
    assert default_privacy() in change.desk.read(f"{SETTINGS}privacy/")
    change("privacy", privacy=default_privacy().replace("\n", "\r\n"))
    assert site.stored().privacy == ""


def test_the_default_privacy_text_gives_the_real_periods():
    text = " ".join(default_privacy().split())
    assert f"{IDLE_GUEST_AGE.days} days after their last visit, or {GONE_AFTER.days} if" in text
    assert f"stays for {outbox.KEPT_FOR.days} days" in text


def test_sign_up_can_need_a_clubs_invitation(change, api, stranger):
    code = ok(api.post("/clubs", name="Owls"))["invite_code"]
    change("sign-up", invitation_only="on")
    before = Player.objects.count()
    for body in ({}, {"username": "Zed", "password": PASSWORD}, {"invite_code": "2" * 16}):
        assert problem(stranger.post("/accounts", **body)) == (403, "forbidden")
    assert Player.objects.count() == before
    guest = ok(stranger.post("/accounts", invite_code=f"https://a.example/#/join/{code}."), 201)
    ok(Api(token=guest["token"]).patch("/me", username="Zed", password=PASSWORD))
    ok(stranger.post("/tokens", username=api.player.username, password=PASSWORD))
    change("sign-up")
    ok(stranger.post("/accounts", invite_code="stale"), 201)


def test_the_client_loads_while_the_database_is_down(client, monkeypatch):
    def fail():
        raise OperationalError

    monkeypatch.setattr(site, "stored", fail)
    assert "<title>Daily Golf</title>" in client.get("/").text


def test_the_name_that_staff_give_the_site_is_reserved(change, stranger):
    change("name", name="Acme Links")
    refused = stranger.post("/accounts", username="acmeIinks")
    assert problem(refused) == (400, "invalid")
    assert "reserved" in refused.json()["errors"]["username"][0]
    ok(stranger.post("/accounts", username="Acme Lynx"))
