"""What calls a player back: reminders, badges and a personal best."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.notifications.browser import Browser
from tests.notifications.receiver import Receiver
from tests.support.deals import CLEAR, LINES, WORST
from tests.web.course import Member, open_course, unique_name
from tests.web.golfer import PHONE
from tests.web.screens import faults_of

pytestmark = pytest.mark.exhaustive

# No push service can be reached from a test, so the browser's side of subscribing is stood in for.
PUSH_SERVICE = """
const subscription = %s;
const held = () => localStorage.subscribed ? {
  endpoint: subscription.endpoint,
  toJSON: () => subscription,
  unsubscribe: async () => localStorage.removeItem("subscribed"),
} : null;
PushManager.prototype.getSubscription = async () => held();
PushManager.prototype.subscribe = async (options) => {
  localStorage.subscribed = options.applicationServerKey;
  return held();
};
Object.defineProperty(Notification, "permission", { get: () => "granted" });
Notification.requestPermission = async () => "granted";
"""
PLAYED_BEFORE = """
from datetime import timedelta
from django.utils import timezone
from golf.models import Game
from leaderboards.ranking import rebuild_entries

player, today = Player.objects.get(username=%r), Hole.objects.get(mode="daily", number=12)
for ago in range(1, 41):
    day = today.date - timedelta(days=ago)
    Game.objects.create(
        player=player, mode="daily", rules="standard", deal=today.deal, date=day, ranked_on=day,
        moves=%r, score=%d, finished_at=timezone.now(),
    )
rebuild_entries(player)
"""


@pytest.fixture(scope="module")
def own_course(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("returning")
    with open_course(folder, GOLF_WEBHOOK_NETWORKS="127.0.0.1/32") as server:
        yield server


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture
def phone(device, own_course, receiver):
    """`phone(member)` subscribes with the receiver. Its `pushes` reads what arrives there."""

    def new_phone(member):
        options = {"service_workers": "allow", "timezone_id": "Asia/Tokyo", **PHONE}
        golfer = device(member, own_course, **options)
        golfer.pushes = Browser(receiver.url)
        golfer.page.add_init_script(PUSH_SERVICE % json.dumps(golfer.pushes.subscription()))
        return golfer

    return new_phone


def reminders(member):
    return [(each["hour"], each["time_zone"]) for each in member.get("/me/reminders")["results"]]


def test_a_regular_is_praised_offered_a_reminder_once_and_has_badges(phone, own_course):
    newcomer, regular = Member(own_course), Member(own_course, unique_name())
    newcomer.finish(CLEAR)
    first_day = phone(newcomer).open()
    expect(first_day.title).to_have_text("Today")
    expect(first_day.button("Remind me")).to_be_hidden()

    own_course.shell(PLAYED_BEFORE % (regular.name, LINES[WORST], WORST))
    golfer = phone(regular).open()
    golfer.type(LINES[3])
    expect(golfer.banner).to_contain_text("Rank")
    expect(golfer.banner).to_contain_text("A personal best!")
    golfer.open("#/")
    expect(golfer.button("Remind me")).to_be_visible()
    assert faults_of(golfer) == []
    golfer.button("Remind me").dblclick()
    expect(golfer.notice).to_contain_text("Your reminder is set")
    assert [zone for _, zone in reminders(regular)] == ["Asia/Tokyo"]
    golfer.reload()
    expect(golfer.button("Remind me")).to_be_hidden()

    golfer.open("#/stats")
    expect(golfer.page.locator(".month-badges li").first).to_be_visible()
    assert faults_of(golfer) == []


def test_reminders_are_set_tested_and_ended(device, phone, own_course, receiver):
    member = Member(own_course, unique_name())
    golfer = phone(member).open("#/account")
    # This hour is half a day away, so that no push falls due.
    hour = (golfer.page.evaluate("new Date().getHours()") + 12) % 24
    for button, chosen in [("Turn reminders on", hour), ("Change the time", (hour + 1) % 24)]:
        golfer.field("Remind me at").select_option(str(chosen))
        golfer.button(button).click()
        golfer.until(lambda at=chosen: reminders(member) == [(at, "Asia/Tokyo")], "the reminder")
        expect(golfer.button("Send a test")).to_be_visible()
    assert golfer.page.evaluate("localStorage.subscribed") == member.get("/site")["push_key"]
    assert faults_of(golfer) == []
    golfer.button("Send a test").click()
    golfer.until(lambda: receiver.posts, "the push")
    assert golfer.pushes.read(receiver.posts[0])["body"] == "Reminders work on this device."

    elsewhere = device(member, own_course).open("#/account")
    expect(elsewhere.page.get_by_text("Asia/Tokyo")).to_be_visible()
    golfer.button("Turn off").click()
    expect(golfer.button("Turn reminders on")).to_be_visible()
    assert reminders(member) == []


def test_a_tee_time_is_added_to_a_calendar(device, course):
    member, tomorrow = Member(course), datetime.now(UTC) + timedelta(days=1)
    match = member.post("/matches", starts_at=tomorrow.isoformat())
    golfer = device(member).open(f"#/matches/{match['id']}")
    with golfer.page.expect_download() as downloading:
        golfer.button("Add to calendar").click()
    assert f"UID:{match['id']}" in downloading.value.path().read_text()


def test_the_service_worker_shows_a_push(device, course):
    golfer = device(service_workers="allow")
    with golfer.page.context.expect_event("serviceworker") as starting:
        golfer.open("#/help")
    # A headless browser has nowhere to show a notification, so the call is noted instead.
    shown = starting.value.evaluate(
        """(data) => new Promise((resolve) => {
          registration.showNotification = async (...call) => resolve(call);
          const push = new PushEvent("push", { data });
          push.waitUntil = () => {};
          dispatchEvent(push);
        })""",
        json.dumps({"title": "Golf", "body": "Tee off.", "url": f"{course.url}/#/matches/1"}),
    )
    title, options = shown
    assert (title, options["body"]) == ("Golf", "Tee off.")
    assert options["data"] == f"{course.url}/#/matches/1"


def test_a_browser_that_is_too_old_is_told_so_and_makes_no_guest(device):
    golfer, asked = device(), []
    golfer.page.add_init_script("delete Array.prototype.toSorted")
    golfer.page.on("request", lambda request: asked.append(request.url))
    golfer.page.goto(golfer.server.url, wait_until="commit")
    expect(golfer.title).to_have_text("This browser is too old")
    expect(golfer.page.locator("main")).to_contain_text("Safari 16.5")
    golfer.page.wait_for_timeout(500)
    assert [url for url in asked if "/api/" in url] == []
