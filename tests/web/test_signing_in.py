from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.support.deals import CLEAR
from tests.web.course import PASSWORD, Member, unique_name

pytestmark = pytest.mark.exhaustive


def names_of(players):
    return [player["username"] for player in players]


def test_the_sign_in_page_is_a_tab_away_and_can_be_given_the_name(device, course):
    member, golfer = Member(course, unique_name()), device(Member(course))
    tabs = golfer.open("#/stats").page.get_by_role("navigation", name="You")
    tabs.get_by_role("link", name="Sign in").click()
    expect(golfer.title).to_have_text("Sign in")
    golfer.open(f"#/sign-in?name={quote(member.name)}&then=stats")
    golfer.field("Password").fill(PASSWORD)
    golfer.button("Sign in").click()
    expect(golfer.title).to_have_text(member.name)


def test_signing_in_over_a_guest_with_a_score_asks_first(device, course):
    guest, member = Member(course), Member(course, unique_name())
    guest.finish(CLEAR)
    golfer = device(guest)
    golfer.sign_in(member.name)
    expect(golfer.page.get_by_role("dialog")).to_contain_text("will move to your account")
    golfer.confirm("Cancel")
    assert golfer.api.name == guest.name

    golfer.button("Sign in").click()
    golfer.confirm("Sign in")
    expect(golfer.notice).to_contain_text(f"Welcome back, {member.name}")
    assert member.latest()["result"]["score"] == 0


def test_a_guests_game_in_hand_is_still_on_the_table_after_signing_in(device, course):
    member, golfer = Member(course, unique_name()), device(Member(course)).open()
    golfer.type(CLEAR[:6])
    golfer.sign_in(member.name)
    expect(golfer.page.get_by_role("dialog")).to_contain_text("go on with today’s hole")
    golfer.confirm("Sign in")
    expect(golfer.stock).to_contain_text("Stock 14")
    golfer.type(CLEAR[6:])
    expect(golfer.banner).to_contain_text("Rank")
    assert member.latest()["moves"] == CLEAR


def test_the_account_takes_the_guests_place_in_its_clubs(device, course):
    guest, friend, member = Member(course), Member(course), Member(course, unique_name())
    alone, shared = guest.post("/clubs", name="Just me"), guest.post("/clubs", name="Sunday Four")
    friend.post("/clubs/join", invite_code=shared["invite_code"])
    golfer = device(guest)
    golfer.sign_in(member.name)
    expect(golfer.page.get_by_role("dialog")).to_contain_text("Sunday Four")
    golfer.confirm("Sign in")
    expect(golfer.notice).to_contain_text("Welcome back")
    assert names_of(member.get(f"/clubs/{alone['id']}")["members"]) == [member.name]
    assert names_of(member.get(f"/clubs/{shared['id']}")["members"]) == [member.name, friend.name]


def test_a_guest_is_kept_where_only_cookies_are_copied_until_they_sign_out(device, course):
    guest = Member(course)
    guest.finish(CLEAR)
    safari = device(guest).open("#/help")
    safari.until(lambda: len(safari.page.context.cookies()) == 2, "the cookies")

    home_screen = device()
    home_screen.page.context.add_cookies(safari.page.context.cookies())
    expect(home_screen.open("#/account").page.get_by_text(guest.name)).to_be_visible()

    guest.request("PATCH", "/me", username=unique_name(), password=PASSWORD)
    home_screen.tolerate("ERR_FAILED")
    home_screen.intercept("**/tokens/current", lambda route: route.abort())
    home_screen.open("#/account").button("Sign out").click()
    expect(home_screen.notice).to_contain_text("signed out")
    home_screen.reload()
    expect(home_screen.page.get_by_text("Not signed in")).to_be_visible()
