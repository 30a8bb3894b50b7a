"""Booking, running and watching a club's match."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.web.course import Member, widest_name
from tests.web.golfer import PHONE
from tests.web.match_play import (
    match_on,
    position_in,
    say_ready,
    snapshot,
    start_match,
    until_a_card_plays,
)
from tests.web.screens import faults_of

pytestmark = pytest.mark.exhaustive

BIG_SCREEN = {"viewport": {"width": 1920, "height": 1080}}


@pytest.fixture
def members(course):
    """Ana owns a club that Ben and Cy are in."""
    ana, *others = Member(course), Member(course), Member(course, widest_name())
    club = ana.post("/clubs", name="Sunday Four")
    for member in others:
        member.post("/clubs/join", invite_code=club["invite_code"])
    return club["id"], ana, *others


def in_five_days():
    return (datetime.now(UTC) + timedelta(days=5)).isoformat()


def test_a_tee_time_is_named_reserved_and_started_early_only_after_a_question(device, members):
    club, ana, ben, cy = members
    host = device(ana, timezone_id="Asia/Kolkata").open(f"#/clubs/{club}")
    host.page.get_by_text("Book a tee time").click()
    host.field("Name (optional)").fill("<The> Final")
    host.page.get_by_text("Reserve the seats").click()
    for member in ana, ben:
        host.field(member.name).check()
    host.button("Book it").click()
    expect(host.title).to_have_text("<The> Final")
    expect(host.page.get_by_role("timer")).to_have_text(re.compile(r"^(1[4-9]|2\d|30):\d\d$"))

    member = device(ben).open(f"#/clubs/{club}")
    member.page.get_by_role("link", name="Lobby: <The> Final").click()
    member.button("Join").click()
    expect(member.button("Leave")).to_be_visible()
    watcher = device(cy).open(f"#/matches/{match_on(host)['id']}")
    expect(watcher.page.get_by_text("The seats are reserved for others")).to_be_visible()
    expect(watcher.button("Join")).to_be_hidden()
    host.button("Start now").click()
    host.confirm("Start now")
    expect(member.stock).to_be_visible()
    expect(watcher.page.get_by_text("You are watching")).to_be_visible()


def test_an_organiser_removes_players_and_moves_and_cancels_a_members_tee_time(
    device, course, members
):
    club, ana, ben, _ = members
    match = ben.post("/matches", club=club, starts_at=in_five_days(), bots=["novice"])
    outsider = Member(course)
    outsider.post("/matches/join", invite_code=match["invite_code"])
    organiser = device(ana, timezone_id="Asia/Kolkata", **PHONE).open(f"#/matches/{match['id']}")
    stranger = device(outsider).open(f"#/matches/{match['id']}")
    stranger.tolerate("404")
    expect(stranger.page.get_by_role("timer")).to_have_text("5 days")
    expect(stranger.page.get_by_role("button", name="Remove")).to_have_count(0)

    organiser.button("Remove Novice bot").click()
    expect(organiser.page.get_by_role("heading", name="2 players")).to_be_visible()
    organiser.button(f"Remove {outsider.name}").click()
    organiser.confirm("Remove")
    expect(stranger.notice).to_have_text("You are no longer in that match.")

    day = (datetime.now(UTC) + timedelta(days=9)).date()
    organiser.page.get_by_text("Rename, move or cancel").click()
    assert faults_of(organiser) == []
    organiser.field("Starts").fill(f"{day}T18:00")
    organiser.button("Save").click()
    expect(organiser.page.get_by_role("main")).to_contain_text(f"{day.year}, 18:00")
    assert snapshot(ben, match)["starts_at"] == f"{day}T12:30:00Z"
    organiser.page.get_by_text("Rename, move or cancel").click()
    organiser.button("Cancel the match").click()
    organiser.confirm("Call it off")
    expect(organiser.title).to_have_text("Match cancelled")


def test_a_booked_tee_time_stays_listed_and_leaving_it_alone_asks_first(device, members):
    club, ana, *_ = members
    match = ana.post("/matches", club=club, name="Cup", starts_at=in_five_days())
    for _ in range(11):
        ana.request("DELETE", f"/matches/{ana.post('/matches', club=club)['id']}")
    golfer = device(ana)
    lobby = golfer.page.get_by_role("link", name="Lobby: Cup")
    for address in f"#/clubs/{club}", "#/matches":
        golfer.open(address)
        expect(lobby).to_be_visible()
    lobby.click()
    golfer.button("Leave").click()
    golfer.confirm("Cancel")
    assert snapshot(ana, match)["status"] == "open"


def test_a_watcher_sees_the_tables_as_of_the_last_card_with_the_leader_first(device, members):
    club, ana, ben, cy = members
    match = start_match(ana, cy, club=club)
    run = until_a_card_plays(match, cy, ana)
    watcher = device(ben, **BIG_SCREEN).open(f"#/matches/{match['id']}")
    tables = watcher.page.get_by_role("list", name="The leaders’ tables").get_by_role("listitem")
    say_ready(cy, match)
    expect(watcher.figure("Thinking")).to_have_text("1")
    expect(tables.locator(".card.in-column")).to_have_count(70)

    say_ready(ana, match, plays=False)
    expect(tables.first).to_contain_text(f"{cy.name}{35 - len(run)} cards")
    left = position_in(snapshot(cy, match)).cards_left
    expect(tables.first.locator(".card.in-column")).to_have_count(left)
    expect(tables.locator(".in-stock .face")).to_have_count(0)
    expect(tables.last).to_be_in_viewport(ratio=0.99)
    assert faults_of(watcher) == []
    watcher.page.set_viewport_size(PHONE["viewport"])
    assert faults_of(watcher) == []


def test_a_big_match_counts_everyone_and_lists_them_on_request(device, course):
    ana, ben = Member(course), Member(course)
    match = ana.post("/matches", seconds=120, bots=["novice"] * 22)
    ben.post("/matches/join", invite_code=match["invite_code"])
    golfer = device(ana).open(f"#/matches/{match['id']}")
    expect(golfer.page.get_by_role("heading", name="24 players")).to_be_visible()
    golfer.button("Start the match").click()
    expect(golfer.page.get_by_role("list", name="Rivals")).to_contain_text("+21")
    golfer.button("Ready").click()
    expect(golfer.message).to_contain_text("Waiting for 1 player.")
    golfer.button("All players").click()
    everyone = golfer.page.get_by_role("dialog").get_by_role("listitem")
    expect(everyone).to_have_count(24)
    expect(everyone.filter(has_text=ben.name)).to_contain_text("thinking")
