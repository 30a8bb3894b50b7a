"""What the server says in another language. The pseudo-language puts each message in brackets."""

import json
import re
from pathlib import Path

import pytest
from django.utils import timezone

from golf.coaching import stored_reasons
from golf.models import Analysis
from languages import catalogues
from languages.choosing import COOKIE, accepted
from notifications import mail, news, outcomes
from notifications.models import Message, Push, Reminder, Webhook
from notifications.reminders import pushes
from tests.factories import PASSWORD, PlayerFactory
from tests.support.api import Api, ok
from tests.support.coaching import analyse_queue, finished_game
from tests.support.deals import LINES, WORST
from tools.messages.pseudo import LANGUAGE, stretched

pytestmark = pytest.mark.usefixtures("_pseudo")

ASKING = {"headers": {"Accept-Language": LANGUAGE}}
OLD_REASONS = Path(__file__).parents[1] / "data" / "reasons-in-english.txt"


def has_english(text):
    """The pseudo-language accents every vowel."""
    return bool(re.search("[aeiou]", text))


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "en"),
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("en-US,en;q=0.9,de;q=0.8", "en"),
        ("pl, de;q=0.5, ja;q=0.7", "ja"),
        ("de;q=0, pl", "en"),
        ("zh-CN", "zh-Hans"),
        ("zh", "zh-Hans"),
        ("ZH-hans-SG", "zh-Hans"),
        ("zh-TW", "zh-Hant"),
        ("*", "en"),
        (";;; not a header", "en"),
    ],
)
def test_the_header_chooses_the_nearest_language(header, language, monkeypatch):
    offered = ["en", "de", "ja", "zh-Hans", "zh-Hant"]
    monkeypatch.setattr("languages.choosing.offered", lambda: offered)
    assert accepted(header) == language


def test_a_refusal_changes_its_words_and_never_its_code_or_fields(api):
    body = {"name": "x" * 41}
    # In turn, since a serializer that is kept must not keep its first language.
    english, other, again = (api.request("post", "/clubs", body, **h) for h in ({}, ASKING, {}))
    assert english.json()["errors"] == {"name": ["Use no more than 40 characters."]}
    said = stretched("Use no more than {max_length} characters.")
    assert other.json()["errors"] == {"name": [said.format(max_length=40)]}
    assert other.json()["code"] == "invalid"
    assert again.json() == english.json()
    assert (english["Content-Language"], other["Content-Language"]) == ("en", LANGUAGE)
    assert "Accept-Language" in other["Vary"]


def test_the_engines_refusals_are_translated(api):
    game = api.start("/games", mode="practice")
    refusal = api.request("post", f"/games/{game['id']}/score", {"moves": "D" * 17}, **ASKING)
    assert refusal.json()["code"] == "illegal_move"
    assert not has_english(refusal.json()["detail"])


def test_a_cached_hint_is_worded_for_each_asker(api, hole):
    path = f"/games/{api.start()['id']}/hint"
    english, other = (ok(api.request("post", path, {}, **headers)) for headers in ({}, ASKING))
    assert has_english(english.pop("reason"))
    assert not has_english(other.pop("reason"))
    assert english == other
    assert english["reason_code"] in ("play", "wait", "turn")


def test_an_analysis_that_was_stored_in_english_reads_in_any_language(api):
    game = finished_game(api.player, LINES[WORST])
    path = f"/games/{game.pk}/analysis"
    api.get(path)
    analyse_queue()
    english, other = ok(api.get(path)), ok(api.request("get", path, **ASKING))
    reasons = [decision["reason"] for decision in other["decisions"] if decision["cost"]]
    assert reasons
    assert not any(map(has_english, reasons))

    names = ("index", "move", "best_move", "cost", "reason")
    rows = [[decision[name] for name in names] for decision in english["decisions"]]
    Analysis.objects.update(decision_rows=rows)
    assert (ok(api.get(path)), ok(api.request("get", path, **ASKING))) == (english, other)


def test_every_sentence_that_a_release_stored_is_read_back():
    for english in OLD_REASONS.read_text().splitlines():
        assert str(stored_reasons.read(english)) == english


def test_the_page_loads_only_its_own_language_and_a_choice_beats_the_header(client, db):
    assert "languages/" not in client.get("/").text
    page = client.get("/", **ASKING).text
    assert f'<html lang="{LANGUAGE}">' in page
    script = client.get(re.search(r'src="([^"]*/languages/[^"]*)"', page)[1]).text
    messages = json.loads(script[script.index("{") : script.rindex("}") + 1])["messages"]
    assert messages["{n} card"] == [stretched("{n} card"), stretched("{n} cards")]
    assert "There is no such club." not in messages

    client.cookies[COOKIE] = "en"
    assert client.get("/", **ASKING)["Content-Language"] == "en"
    assert client.get("/api/v1/site", **ASKING)["Content-Language"] == LANGUAGE


@pytest.mark.parametrize("path", ["/privacy", "/password-reset/", "/no-such-page", "/play/medal"])
def test_the_servers_own_pages_are_translated(client, db, path):
    shown = re.sub(r"<[^>]*>|&\w+;|Daily Golf", "", client.get(path, **ASKING).text)
    assert not has_english(shown), shown


def test_the_admin_stays_in_english(client, db):
    page = client.get("/admin/login/", headers={"Accept-Language": f"{LANGUAGE}, de"}).text
    assert page.count("Password") == client.get("/admin/login/").text.count("Password") > 0
    assert 'lang="en"' in page


def test_a_player_starts_in_the_language_that_they_asked_in_and_can_change_it(stranger):
    assert ok(stranger.get("/site"))["languages"] == ["en", LANGUAGE]
    session = ok(stranger.request("post", "/accounts", {}, **ASKING))
    player = Api(token=session["token"])
    assert session["player"]["language"] == LANGUAGE
    assert ok(player.request("post", "/clubs", {"name": "Owls"}, **ASKING))["language"] == LANGUAGE
    assert ok(player.patch("/me", language="en_GB"))["language"] == "en"
    assert ok(player.get("/me/export"))["player"]["language"] == "en"
    refusal = player.patch("/me", language="tlh").json()
    assert refusal["errors"] == {"language": [f"Choose one of these languages: en, {LANGUAGE}."]}


def test_mail_and_pushes_are_in_the_players_language(db):
    player = PlayerFactory(username="Ada", email="ada@example.com")
    api = Api(player)
    ok(api.patch("/me", language=LANGUAGE, current_password=PASSWORD))
    written = mail.write(mail.queue_password_reset(player.email, "https://golf.example"))
    assert not has_english(re.sub(r"https\S+|Daily Golf|Ada", "", written.subject + written.body))

    now = timezone.now()
    reminder = Reminder.objects.create(player=player, token=player.tokens.get(), hour=8, due_at=now)
    _, push = pushes.write(pushes.message(Push.TEST, reminder.pk, now))
    assert push.body == stretched("Reminders work on this device.")


def test_a_clubs_chat_is_in_the_clubs_language(api, clock, hole):
    club = ok(api.post("/clubs", name="42"))
    assert ok(api.patch(f"/clubs/{club['id']}", language=LANGUAGE))["language"] == LANGUAGE
    Webhook.objects.create(club_id=club["id"], format="slack", created_at=hole.opens_at)
    news.queue_news()
    [line] = Message.objects.get().content["lines"]
    assert line.endswith(stretched("{hole} is open. Good luck, {club}!")[7:].format(club="42"))


def test_a_webhooks_stored_error_is_read_in_any_language():
    with catalogues.speaking(LANGUAGE):
        said = outcomes.said("The receiver answered 302, a redirect, which is not followed.")
    assert said == stretched(outcomes.REDIRECTED).format(status=302)
