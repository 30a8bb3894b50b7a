import json
import re
from datetime import date, timedelta

import pytest

from golf.engine.cards import card_label
from leaderboards.models import Club
from notifications import formats, news
from notifications.models import Message, QueuedNews, Webhook
from notifications.sending import send_due
from tests.competitions.office import Office
from tests.factories import HoleFactory
from tests.matches.conftest import deals  # noqa: F401
from tests.matches.players import Golfer, begin, column, play_hole
from tests.support.api import ok
from tests.support.deals import CLEAR, DEAL, LINES, WORST

MINUTE = timedelta(minutes=1)


@pytest.fixture
def heard(receiver):
    """Runs the schedule, and returns the bodies that have arrived since the last call."""

    def run():
        news.queue_news()
        send_due()
        bodies = [post.json for post in receiver.posts]
        receiver.posts.clear()
        return bodies

    return run


def test_a_new_hole_is_announced_once_and_only_when_it_opens(owner, receiver, hole, clock, heard):
    tomorrow = [HoleFactory(mode=mode, date=hole.closes_at.date()) for mode in ("daily", "medal")]
    owner.add(receiver.url)
    assert heard() == []
    clock.move_to(tomorrow[0].opens_at)
    [body] = heard()
    assert (body["type"], body["data"]["date"]) == ("hole.opened", "2027-01-06")
    assert body["data"]["modes"] == ["daily", "medal"]
    secrets = [CLEAR, *DEAL.stock, *map(card_label, DEAL.stock)]
    assert not set(secrets) & set(re.findall(r"[^\s'\":,]+", str(body)))
    QueuedNews.objects.all().delete()  # As if the run had been cut short.
    assert heard() == []


def test_a_day_is_reported_when_final_with_the_members_ranked_among_themselves(
    owner, rival, receiver, hole, medal, clock, heard
):
    owner.add(receiver.url)
    rival.play(CLEAR)
    for name, line in [("Ann", LINES[WORST]), ("Bob", CLEAR), ("Cat", CLEAR)]:
        owner.invite(name).play(line)
    clock.move_to(hole.final_at - MINUTE)
    assert heard() == []
    clock.move_to(hole.final_at + timedelta(hours=20))  # The schedule was stopped until now.
    [body] = heard()
    daily, sealed = body["data"]["boards"]
    assert (body["type"], body["timestamp"]) == ("day.final", "2027-01-06T01:00:00Z")
    results = [(row["rank"], row["player"]["username"], row["score"]) for row in daily["results"]]
    assert results == [(1, "Bob", 0), (1, "Cat", 0), (3, "Ann", WORST)]
    assert sealed == {"mode": "medal", "players": 0, "results": []}
    assert CLEAR not in str(body)


def test_a_chat_is_not_told_of_a_day_that_no_member_played(owner, receiver, hole, clock, heard):
    owner.add(receiver.url, "slack")
    clock.move_to(hole.final_at + MINUTE)
    assert heard() == []


def test_a_clubs_champions_are_posted_when_the_week_is_final(owner, receiver, hole, clock, heard):
    owner.add(receiver.url)
    owner.invite("Ann").play(CLEAR)
    owner.invite("Bob").play(LINES[WORST])
    sunday = HoleFactory(date=date(2027, 1, 10), voided=True)
    clock.move_to(sunday.final_at - MINUTE)
    assert heard() == []
    clock.move_to(sunday.final_at + MINUTE)
    [body] = heard()
    assert body["type"] == "season.final"
    assert body["data"].items() >= {"mode": "daily", "period": "2027-W01", "score": 15}.items()
    assert [winner["username"] for winner in body["data"]["winners"]] == ["Ann"]
    assert heard() == []


def test_a_clubs_tee_time_and_its_result_are_posted(owner, receiver, clock, heard):
    owner.add(receiver.url)
    owner.add(receiver.url, "slack")
    ann = owner.invite("Ann")
    owner.start("/matches", starts_at="2027-01-05T18:00:00Z")  # This one is not the club's.
    match = owner.start("/matches", club=owner.club["id"], starts_at="2027-01-05T18:00:00Z")
    standard, slack = sorted(heard(), key=lambda body: "text" in body)
    assert (standard["type"], standard["data"]["match"]["id"]) == ("match.scheduled", match["id"])
    assert "tee time on Tuesday 5 January at 18:00 UTC" in slack["text"]
    assert match["invite_code"] not in str([standard, slack])

    ann.start("/matches/join", invite_code=match["invite_code"])
    clock.move_to("2027-01-05T17:56:00Z")
    owner.start(f"/matches/{match['id']}/start")
    assert heard() == []
    owner.delete(f"/matches/{match['id']}/players/me")
    clock.shift(MINUTE)
    standard, slack = sorted(heard(), key=lambda body: "text" in body)
    assert standard["type"] == "match.finished"
    assert [row["left"] for row in standard["data"]["results"]] == [False, True]
    assert "1st Ann" in slack["text"]
    assert f"2nd {owner.player.username}, conceded" in slack["text"]


def test_a_club_hears_when_a_tee_time_moves_starts_early_or_is_cancelled(
    owner, receiver, clock, heard
):
    owner.add(receiver.url)
    owner.add(receiver.url, "slack")
    booking = {"club": owner.club["id"], "starts_at": "2027-01-05T18:00:00Z", "bots": ["novice"]}
    cup, other = (owner.start("/matches", **booking, name=name) for name in ("The Cup", None))
    for _ in range(2):  # A chat takes one message a second.
        heard(), clock.shift(MINUTE)

    def told():
        standard, slack = sorted(heard(), key=lambda body: "text" in body)
        clock.shift(MINUTE)
        return standard["type"], standard["data"]["match"]["name"], slack["text"]

    for day in ("Wednesday 6", "Thursday 7"):
        ok(owner.patch(f"/matches/{cup['id']}", starts_at=f"2027-01-0{day[-1]}T09:30:00Z"))
        kind, name, text = told()
        assert (kind, name, f"moved to {day} January at 09:30" in text) == (
            "match.moved",
            "The Cup",
            True,
        )
    owner.delete(f"/matches/{cup['id']}")
    assert told()[:2] == ("match.cancelled", "The Cup")
    owner.start(f"/matches/{other['id']}/start")
    assert "started early" in told()[2]


@pytest.mark.usefixtures("deals")
def test_a_matchs_result_has_its_strokes(owner, receiver, heard):
    owner.add(receiver.url)
    ana = Golfer("Ana")
    ana.start("/clubs/join", invite_code=owner.club["invite_code"])
    begin(ana, bots=["novice"], club=owner.club["id"])
    totals = column(play_hole({ana: LINES[WORST]}), "total")
    [finished] = heard()
    assert [row["total"] for row in finished["data"]["results"]] == sorted(totals) == [7, WORST]


def test_names_stay_text_in_a_chat(owner, receiver, hole, clock, heard):
    Club.objects.update(name="@everyone <!channel> *R&D* [a](http://b)")
    owner.add(receiver.url, "slack")
    owner.add(receiver.url, "discord")
    owner.invite("__Ann__").play(CLEAR)
    clock.move_to(hole.final_at + MINUTE)
    discord, slack = sorted(heard(), key=lambda body: "text" in body)
    assert "@everyone &lt;!channel&gt; *R&amp;D*" in slack["text"]
    assert "\n1st __Ann__, 0 strokes\nhttp://testserver/#/boards/daily?" in slack["text"]
    assert "&amp;" in slack["text"].splitlines()[-1]
    assert "&amp;" not in discord["content"]
    assert slack["mrkdwn"] is False
    assert r"\@everyone \<!channel\> \*R&D\* \[a\](http\://b)" in discord["content"]
    assert r"1st \_\_Ann\_\_, 0 strokes" in discord["content"]
    assert discord["allowed_mentions"] == {"parse": []}


def test_discord_gets_whole_lines_within_its_limit_and_is_asked_to_confirm():
    webhook = Webhook(url="https://discord.com/api/webhooks/1/a?thread_id=2", format="discord")
    webhook.site_url = "https://golf.example/"
    content = {"lines": ["_🏌" * 20] * 100, "data": {"url": "https://golf.example/#/"}}
    request = formats.request_for(webhook, Message(content=content))
    text = json.loads(request.content)["content"]
    assert 1500 < len(text.encode("utf-16-le")) // 2 <= 2000
    assert text.endswith("🏌\n…\nhttps://golf.example/#/")
    assert request.url == "https://discord.com/api/v10/webhooks/1/a?thread_id=2&wait=true"
    assert request.headers["User-Agent"] == "DiscordBot (https://golf.example/, 1)"


def test_a_knockout_is_told_from_its_draw_to_its_champion(db, clock, receiver, heard):
    office = Office(clock)
    ok(office.owner.post(f"/clubs/{office.club.pk}/webhooks", url=receiver.url, format="standard"))
    cup = office.set_up("knockout", ["Ana", "Ben", "Cat"], days=1)

    def told():
        news.queue_news()
        waiting = Message.objects.filter(event__startswith="competition", state="waiting")
        lines = [line for each in waiting.order_by("created_at") for line in each.content["lines"]]
        return {
            body["type"]: body["data"] for body in heard() if "competition" in body["type"]
        }, lines

    office.play(6, Ben=5, Cat=12)
    events, lines = told()
    assert events["competition.started"]["url"].endswith(f"/#/competitions/{cup.id}")
    assert lines == [
        "“Winter Cup” has begun in Club, with 3 entrants. "
        "The first ties end on Wednesday 6 January:",
        "Ben plays Cat",
    ]
    office.play(7, Ana=11, Cat=11)
    events, lines = told()
    assert events["competition.round"]["round"] == cup.read()["rounds"][0]
    assert lines == ["Round 1 of “Winter Cup” in Club is decided:", "Cat beat Ben, 12 to 5"]
    office.finish(7)
    events, lines = told()
    assert events.keys() == {"competition.round", "competition.final"}
    assert events["competition.final"]["winners"] == cup.read()["winners"]
    assert lines[1:] == ["Ana is the champion.", "Ana beat Cat as the better seed, 11 all"]
    assert told() == ({}, [])


def test_a_league_is_told_at_its_start_and_end_and_a_cancelled_one_never(db, clock, receiver):
    office = Office(clock)
    ok(office.owner.post(f"/clubs/{office.club.pk}/webhooks", url=receiver.url, format="slack"))
    office.set_up("league", ["Ana", "Ben"], days=1), office.set_up("knockout", ["Ana"])
    office.play(6, Ben=5)
    news.queue_news()
    office.finish(6)
    news.queue_news()
    told = Message.objects.filter(event__startswith="competition").order_by("created_at")
    assert [line for message in told for line in message.content["lines"]] == [
        "“Winter Cup” has begun in Club, with 2 entrants. "
        "Every Medal until Wednesday 6 January counts.",
        *("“Winter Cup” in Club is final:", "1st Ben, 5 points", "2nd Ana, 0 points"),
    ]
