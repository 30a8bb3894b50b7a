"""A score that the screen called safe either counts, or the player is told why it did not."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.deals import CLEAR, LINES, WORST, line_for
from tests.web.course import Member

pytestmark = pytest.mark.exhaustive

DROPPED = ("ERR_INTERNET_DISCONNECTED", "ERR_FAILED", "409")


def finish_offline(golfer, line):
    golfer.tolerate(*DROPPED)
    golfer.page.context.set_offline(True)
    golfer.type(line)
    expect(golfer.banner).to_contain_text("will be sent when it returns")


def test_a_clear_made_offline_counts_though_another_device_finished_the_game(device, course):
    member = Member(course)
    phone = device(member).open()
    finish_offline(phone, CLEAR)
    expect(phone.banner).to_contain_text(re.compile(r"only if it arrives by .*\d\d:\d\d"))
    member.finish(LINES[WORST])
    phone.page.context.set_offline(False)
    expect(phone.figure("Rank")).to_be_visible()
    expect(phone.banner).to_contain_text("A perfect hole!")
    assert member.get("/leaderboards/daily")["me"]["score"] == 0
    assert [game["moves"] for game in member.get("/me/games")["results"]] == [CLEAR, LINES[WORST]]


def test_the_banner_shows_the_score_that_stands_and_names_the_one_that_cannot(device, course):
    member = Member(course)
    phone = device(member).open()
    finish_offline(phone, LINES[WORST])
    member.finish(CLEAR)
    phone.page.context.set_offline(False)
    expect(phone.banner).to_contain_text(f"Your score of {WORST} strokes")
    expect(phone.banner).to_contain_text("already been finished on another screen")
    expect(phone.banner.get_by_role("heading")).to_have_text("0 strokes")
    expect(phone.page.locator(".alert")).to_have_count(0)


def test_a_score_that_came_too_late_is_reported_on_any_page_until_it_is_read(device, course):
    golfer = device().open()
    finish_offline(golfer, CLEAR)
    game = golfer.api.latest()
    golfer.page.goto("about:blank")
    golfer.page.context.set_offline(False)
    golfer.intercept("**/score", lambda r: r.fulfill(status=409, json={"code": "closed"}))
    golfer.intercept(
        f"**/games/{game['id']}", lambda route: route.fulfill(json=game | {"status": "expired"})
    )
    alert = golfer.page.locator(".alert")
    for _ in range(2):
        golfer.open("#/help")
        expect(alert).to_contain_text(re.compile("0 strokes .* did not count. The hole had closed"))
    assert golfer.accessibility_findings() == []
    golfer.button("Close this message").click()
    golfer.reload()
    expect(alert).to_have_count(0)


def test_a_guest_is_warned_when_the_browser_stores_nothing(device):
    golfer = device()
    golfer.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    golfer.open()
    expect(golfer.page.locator(".alert")).to_contain_text("a reload will lose your scores")
    golfer.button("Close this message").click()
    finish_offline(golfer, CLEAR)
    expect(golfer.banner).to_contain_text("is lost if you close this tab")
    golfer.page.context.set_offline(False)
    expect(golfer.figure("Rank")).to_be_visible()


def test_a_first_score_asks_for_lasting_storage_and_offers_to_keep_the_record(device):
    golfer = device()
    golfer.page.add_init_script("StorageManager.prototype.persist = () => { window.asked = true }")
    golfer.open().type(CLEAR[:-1])
    assert golfer.page.evaluate("window.asked") is None
    golfer.type(CLEAR[-1])
    expect(golfer.link("Keep my record")).to_be_visible()
    assert golfer.page.evaluate("window.asked") is True


def test_next_hole_says_when_it_fails_and_goes_on_when_the_connection_returns(device):
    golfer = device().open("#/play/round_standard")
    golfer.tolerate(*DROPPED)
    golfer.intercept("**/me/rounds*", lambda route: route.abort())
    golfer.type(line_for(golfer.api.latest("round_standard")) + "n")
    expect(golfer.banner).to_contain_text("The next hole could not be dealt.")
    golfer.page.context.set_offline(True)
    golfer.page.unroute_all()
    golfer.page.context.set_offline(False)
    expect(golfer.title).to_have_text("Hole 2 of 9")


def test_a_game_in_hand_opens_on_a_connection_that_never_answers(golfer):
    golfer.type("dd")
    golfer.intercept("**/api/**", lambda route: None)
    golfer.reload()
    expect(golfer.stock).to_contain_text("Stock 14")


def test_one_page_that_failed_offline_does_not_spoil_the_others(golfer):
    golfer.tolerate(*DROPPED)
    golfer.page.evaluate("window.sameVisit = true")
    golfer.page.context.set_offline(True)
    expect(golfer.open("#/help").title).to_have_text("Play is suspended")
    golfer.open("#/")
    golfer.page.context.set_offline(False)
    expect(golfer.open("#/clubs").title).to_have_text("Clubs")
    expect(golfer.open("#/help").title).to_have_text("How to play")
    assert golfer.page.evaluate("window.sameVisit")


def test_a_page_whose_script_was_lost_on_the_way_opens_at_the_next_try(golfer):
    golfer.tolerate(*DROPPED)
    golfer.intercept("**/help/page.js", lambda route: route.abort(), times=1)
    golfer.open("#/help").button("Try again").click()
    expect(golfer.title).to_have_text("How to play")
