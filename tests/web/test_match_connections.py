"""Nobody loses a match to their browser, their device or their connection."""

import time
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.web.course import Member, unique_name
from tests.web.golfer import Golfer
from tests.web.match_play import say_ready, start_match

pytestmark = pytest.mark.exhaustive

# `streams` counts the open ones. With `silent` set, the next one brings only its first event.
WATCH_STREAMS = """
    window.streams = 0;
    const realFetch = fetch;
    window.fetch = async (url, options) => {
        const response = await realFetch(url, options);
        if (!url.endsWith("/events")) return response;
        if (!options.signal.aborted) streams++;
        options.signal.addEventListener("abort", () => streams--);
        if (!window.silent) return response;
        window.silent = false;
        let chunks = 0;
        const transform = (chunk, out) => chunks++ || out.enqueue(chunk);
        return new Response(response.body.pipeThrough(new TransformStream({ transform })));
    };
"""
# A headless browser has no screen, and refuses every wake lock.
COUNT_WAKE_LOCKS = """
    window.locks = 0;
    navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
"""


@pytest.fixture
def ana(course):
    return Member(course)


@pytest.fixture
def ben(course):
    return Member(course)


def lobby_of(host, guest, **settings):
    match = host.post("/matches", **{"seconds": 120} | settings)
    return guest.post("/matches/join", invite_code=match["invite_code"])


def test_a_tee_time_calls_its_player_from_any_page(device, ana, ben):
    match = lobby_of(ana, ben, starts_at=(datetime.now(UTC) + timedelta(seconds=55)).isoformat())
    golfer = device(ben).open("#/help")
    alerts = golfer.page.locator("#alerts")
    expect(alerts).to_contain_text("Your tee time starts within a minute.")
    golfer.button("Close this message").click()
    golfer.link("Boards").click()
    ana.post(f"/matches/{match['id']}/start")
    golfer.link("Go to the table").click()
    expect(golfer.title).to_have_text("Hole 1 of 1")
    expect(alerts).to_be_empty()


def test_a_lobby_whose_stream_dies_silently_still_shows_the_first_card(device, ana, ben):
    match, golfer = lobby_of(ana, ben, seconds=10), device(ben)
    golfer.page.add_init_script(f"window.silent = true; {WATCH_STREAMS}")
    golfer.open(f"#/matches/{match['id']}")
    golfer.until(lambda: golfer.page.evaluate("streams"), "the stream")
    ana.post(f"/matches/{match['id']}/start")
    expect(golfer.stock).to_be_visible()
    assert "Stock 16" in golfer.stock.text_content()


def test_a_match_opened_while_the_server_is_away_comes_back_by_itself(device, ana, ben):
    match, golfer = start_match(ana, ben), device(ana)
    golfer.tolerate("ERR_CONNECTION_REFUSED")
    golfer.open(f"#/matches/{match['id']}")
    golfer.intercept("**/api/**", lambda route: route.abort("connectionrefused"))
    golfer.reload()
    expect(golfer.title).to_have_text("Reconnecting…")
    golfer.page.unroute("**/api/**")
    expect(golfer.stock).to_be_visible()


def test_many_tabs_share_one_stream_and_outlive_the_tab_that_held_it(device, course, ana, ben):
    match, other = start_match(ana, ben), start_match(ana, ben)
    context = device(ana).page.context
    context.add_init_script(WATCH_STREAMS)
    tabs = [
        Golfer(context.new_page(), course).open(f"#/matches/{each['id']}")
        for each in [other, *[match] * 6]
    ]
    for stock in "Stock 15", "Stock 14":
        tabs[0].until(lambda: sum(tab.page.evaluate("streams") for tab in tabs) == 1, "one stream")
        for each in match, other:
            say_ready(ana, each, plays=False)
            say_ready(ben, each, plays=False)
        for tab in tabs:
            expect(tab.stock).to_contain_text(stock)
            assert tab.errors == []
        tabs.pop().page.close()


def test_the_screen_stays_awake_and_the_clock_ignores_the_devices_time(device, ana, ben):
    match, golfer = start_match(ana, ben), device(ana)
    golfer.page.add_init_script(COUNT_WAKE_LOCKS)
    began = time.monotonic()
    golfer.open(f"#/matches/{match['id']}")
    assert golfer.page.evaluate("locks") == 1
    for error in 90_000, -180_000:
        golfer.page.evaluate("ms => { const now = Date.now; Date.now = () => now() + ms }", error)
        golfer.page.wait_for_timeout(300)
        shown = int(golfer.figure("Clock").text_content())
        assert shown == pytest.approx(240 - (time.monotonic() - began), abs=10)
    golfer.link("Help").click()
    golfer.until(lambda: golfer.page.evaluate("locks") == 0, "the lock's release")


def test_a_search_that_ended_offline_says_so_and_can_start_again(device, course):
    ana = Member(course, unique_name())
    golfer, search = device(ana), ana.post("/matches/quick")
    golfer.tolerate("ERR_INTERNET_DISCONNECTED")
    golfer.open(f"#/matches/{search['id']}").page.context.set_offline(True)
    expect(golfer.page.get_by_text("The connection is lost")).to_be_visible()
    ana.request("DELETE", f"/matches/{search['id']}/players/me")
    golfer.page.context.set_offline(False)
    expect(golfer.page.get_by_text("The connection was lost while you waited")).to_be_visible()
    golfer.button("Search again").click()
    golfer.button("Leave").click()
    expect(golfer.title).to_have_text("Live matches")


def test_leave_never_concedes_a_match_that_has_only_just_started(device, course):
    ana, ben = Member(course, unique_name()), Member(course, unique_name())
    golfer = device(ana)
    golfer.tolerate("409")
    golfer.open(f"#/matches/{ana.post('/matches/quick')['id']}")

    def rival_arrives_first(route):
        ben.post("/matches/quick")
        route.fallback()

    golfer.intercept("**/matches/quick", rival_arrives_first)
    golfer.button("Leave").click()
    expect(golfer.notice).to_contain_text("A rival has just arrived")
    expect(golfer.title).to_have_text("Hole 1 of 3")
    assert ben.get("/me/matches")["results"][0]["status"] == "playing"


def test_rematch_opens_a_new_one_if_the_last_started_without_you(device, ana, ben):
    match = start_match(ana, ben, bots=["novice"])
    for member in ana, ben:
        member.request("DELETE", f"/matches/{match['id']}/players/me")
    gone = ana.post(f"/matches/{match['id']}/rematch")
    ana.post(f"/matches/{gone['id']}/start")
    golfer = device(ben).open(f"#/matches/{match['id']}")
    golfer.button("Rematch").click()
    expect(golfer.notice).to_contain_text("this is a new one")
    expect(golfer.button("Start the match")).to_be_visible()
