from datetime import UTC, datetime

import pytest
from django.utils import timezone

from notifications import tasks
from notifications.models import Hold, Message, State
from notifications.reminders.subscribing import MAX_PER_PLAYER, next_time
from tests.notifications.browser import Browser, signed_claims
from tests.support.api import ok, problem
from tests.support.deals import CLEAR


@pytest.fixture
def phone(receiver, hole):
    receiver.answers(201)
    return Browser(receiver.url)


@pytest.fixture
def told(receiver, phone, clock):
    """`told(day, hour)` runs the schedule twice at that time, and gives what the phone got."""

    def run(day=None, hour=0, minute=0):
        if day:
            clock.move_to(datetime(2027, 1, day, hour, minute, 1, tzinfo=UTC))
        receiver.posts.clear()
        for _ in range(2):
            tasks.queue_reminders()
            tasks.send_messages()
        return [phone.read(post)["body"] for post in receiver.posts]

    return run


WAITING = ["Today's hole is waiting for you."]


def subscribe(api, browser, status=201, **when):
    return ok(api.post("/me/reminders", **browser.reminder(**when)), status)


def listed(api):
    return ok(api.get("/me/reminders"))["results"]


def test_a_push_is_encrypted_for_the_browser_and_signed_by_the_site(api, phone, receiver, told):
    ok(api.post(f"/me/reminders/{subscribe(api, phone)['id']}/test"), 202)
    told()
    [post] = receiver.posts
    assert phone.read(post) == {
        "title": "Daily Golf",
        "body": "Reminders work on this device.",
        "url": "http://testserver/",
    }
    claims = signed_claims(post, ok(api.get("/site"))["push_key"])
    assert claims["aud"] == receiver.url.removesuffix("/hook")
    assert claims["sub"] == "https://testserver"
    assert 0 < claims["exp"] - timezone.now().timestamp() <= 24 * 3600
    assert 0 < int(post.headers["TTL"]) <= 300


def test_a_player_is_told_once_a_day_at_their_own_hour(api, phone, told):
    subscribe(api, phone, hour=9, time_zone="America/New_York")
    assert told(5, 13, 59) == []
    assert told(5, 14) == WAITING
    subscribe(api, phone, 200, hour=11, time_zone="America/New_York")
    assert told(5, 16) == []
    assert told(6, 14) == []
    assert told(6, 16) == WAITING
    assert [(each["hour"], each["endpoint"]) for each in listed(api)] == [(11, phone.endpoint)]


def test_a_player_who_has_played_is_left_alone(api, phone, told):
    subscribe(api, phone)
    api.play(CLEAR)
    assert told(5, 18) == []
    assert told(6, 18) == WAITING


def test_a_failed_push_waits_as_asked_and_is_dropped_if_they_play(api, phone, receiver, told):
    subscribe(api, phone)
    receiver.answers(429, {"Retry-After": "600"})
    assert told(5, 18) == WAITING
    assert told(5, 18, 9) == []
    assert told(5, 18, 11) == WAITING
    api.play(CLEAR)
    assert told(5, 18, 30) == []
    assert Message.objects.get().state == State.DROPPED


def test_nobody_is_woken_after_an_outage(api, phone, told):
    subscribe(api, phone)
    assert told(6, 3) == []
    assert told(6, 18) == WAITING


@pytest.mark.parametrize(
    ("after", "hour", "expected"),
    [
        ("2027-03-13T12:00Z", 2, "2027-03-14T07:00Z"),  # 2 o'clock is skipped, so it is at 3.
        ("2027-11-06T12:00Z", 1, "2027-11-07T05:00Z"),
        ("2027-11-07T05:00Z", 1, "2027-11-08T06:00Z"),  # Not at the second 1 o'clock.
    ],
)
def test_the_hour_comes_once_on_a_day_when_the_clocks_change(after, hour, expected):
    found = next_time(hour, "America/New_York", after=datetime.fromisoformat(after))
    assert found == datetime.fromisoformat(expected)


def test_those_in_a_tee_time_are_told_as_it_nears(api, rival, phone, receiver, told):
    subscribe(api, phone, hour=3, time_zone="Asia/Tokyo")
    match = ok(rival.post("/matches", starts_at="2027-01-05T15:00:00Z"))
    assert told(5, 14, 51) == []
    ok(api.post("/matches/join", invite_code=match["invite_code"]))
    assert told(5, 14, 52) == ["Your tee time starts at 00:00."]
    assert phone.read(receiver.posts[0])["url"] == f"http://testserver/#/matches/{match['id']}"
    assert told(5, 14, 55) == []


@pytest.mark.parametrize(("status", "left"), [(404, 0), (410, 0), (403, 1), (500, 1)])
def test_a_push_service_ends_a_subscription(api, phone, receiver, told, status, left):
    subscribe(api, phone)
    receiver.answers(status)
    told(5, 18)
    assert len(listed(api)) == left


@pytest.mark.parametrize("path", ["/me/reminders/{id}", "/tokens/current", "/me"])
def test_nothing_is_sent_after_the_end(api, phone, told, path):
    reminder = subscribe(api, phone)
    ok(api.post(f"/me/reminders/{reminder['id']}/test"), 202)
    assert api.delete(path.format(**reminder)).status_code == 204
    assert told() == told(5, 18) == []


def test_a_restored_copy_sends_no_push(api, phone, told):
    subscribe(api, phone)
    Hold.objects.create()
    assert told(5, 18) == []


def test_a_browser_is_reminded_only_for_its_latest_player(api, rival, phone, told):
    first = subscribe(api, phone)
    assert problem(rival.delete(f"/me/reminders/{first['id']}")) == (404, "not_found")
    assert problem(rival.post(f"/me/reminders/{first['id']}/test")) == (404, "not_found")
    subscribe(rival, phone)
    assert listed(api) == []
    assert told(5, 18) == WAITING


def test_a_player_has_only_so_many(api, receiver):
    browsers = [Browser(f"{receiver.url}/{number}") for number in range(MAX_PER_PLAYER + 1)]
    for browser in browsers[1:]:
        subscribe(api, browser)
    assert problem(api.post("/me/reminders", **browsers[0].reminder())) == (409, "conflict")
    subscribe(api, browsers[1], 200)


@pytest.mark.parametrize(
    "change",
    [
        {"hour": 24},
        {"time_zone": "Mars/Olympus"},
        {"time_zone": "../etc"},
        {"endpoint": "ftp://push.example.com/"},
        {"endpoint": "https://push.example.com/é"},
        {"p256dh": "AAAA"},
        {"auth": "é"},
        {"auth": "AAAA"},
    ],
    ids=str,
)
def test_a_bad_subscription_is_refused(api, change):
    body = Browser("https://push.example.com/1").reminder()
    for part in (body, body["subscription"], body["subscription"]["keys"]):
        part.update({name: value for name, value in change.items() if name in part})
    assert problem(api.post("/me/reminders", **body)) == (400, "invalid")
    assert listed(api) == []


def test_an_endpoint_obeys_the_webhooks_setting(api, phone, receiver, told, settings):
    subscribe(api, phone)
    settings.GOLF_WEBHOOK_NETWORKS = []
    assert told(5, 18) == []
    assert problem(api.post("/me/reminders", **phone.reminder())) == (400, "invalid")
