import re

import pytest
from playwright.sync_api import expect

from tests.support.waiting import wait_for
from tests.web.course import Member, unique_name, widest_name
from tests.web.golfer import DESKTOP, PHONE
from tests.web.match_play import match_on, play_hole, snapshot, start_match
from tests.web.screens import faults_of, overflows_of

pytestmark = pytest.mark.exhaustive


def scorecard_of(golfer):
    return golfer.page.get_by_role("group", name="Scorecard").locator("tbody tr")


def test_friends_meet_by_link_play_replay_and_have_a_rematch(device, course):
    ana = Member(course, unique_name())
    host, friend = device(ana).open("#/modes"), device(**PHONE)
    host.link("Play: Live match").click()
    host.field("Shot clock").select_option("120 seconds")
    host.button("Make the match").click()
    invitation = host.field("Invite link").input_value()
    friend.page.goto(f"{invitation}.")
    expect(friend.page.get_by_role("main")).to_contain_text(f"A live match with {ana.name}")
    friend.button("Join the match").click()
    expect(host.page.get_by_role("heading", name="2 players")).to_be_visible()
    ben, match = friend.api, match_on(host)
    expect(host.spoken).to_contain_text(re.compile(f"{ben.name}.? joined"))
    host.button("Start the match").click()
    expect(friend.title).to_have_text("Hole 1 of 1")
    friend.page.goto(invitation)
    expect(friend.page).to_have_url(host.page.url)

    hers, his = play_hole(match, ana, ben)["players"]
    expect(host.title).to_have_text("You win!")
    expect(friend.title).to_contain_text(ana.name)
    for row, seat in enumerate([hers, his]):
        cells = scorecard_of(friend).nth(row).get_by_role("cell")
        expect(cells).to_have_text([str(row + 1), str(seat["total"]).replace("-", "−")])

    sides = [friend.page.get_by_role("group", name=each.name) for each in (ana, ben)]
    expect(sides[0]).to_be_visible()
    friend.field("Move").press("End")
    for side, seat in zip(sides, [hers, his], strict=True):
        expect(side.locator(".card.in-column")).to_have_count(max(seat["total"], 0))

    host.button("Rematch").click()
    expect(friend.page.get_by_text("A rematch has been asked for")).to_be_visible()
    friend.button("Rematch").click()
    expect(host.page.get_by_role("heading", name="2 players")).to_be_visible()
    assert match_on(friend) == match_on(host) != match


def test_a_newcomer_is_playing_a_labelled_bot_in_one_press_and_can_concede(device):
    golfer = device().open("#/matches")
    golfer.button("Novice: Play a bot").click()
    expect(golfer.title).to_have_text("Hole 1 of 1")
    expect(golfer.page.get_by_role("list", name="Rivals")).to_contain_text("Novice Bot")
    golfer.button("Concede").click()
    golfer.confirm("Concede")
    expect(golfer.title).to_contain_text("Novice bot")
    expect(scorecard_of(golfer).last).to_contain_text("conceded")
    golfer.button("Rematch").click()
    expect(golfer.title).to_have_text("Hole 1 of 1")


def test_a_scorecard_shows_between_holes_and_the_next_one_deals_itself(device, course):
    ana = Member(course)
    match = start_match(ana, holes=3, bots=["novice"])
    golfer = device(ana).open(f"#/matches/{match['id']}")
    play_hole(match, ana)
    expect(golfer.spoken).to_contain_text("Hole 1 is over. You took")
    expect(golfer.title).to_have_text("Hole 2 of 3")
    expect(golfer.stock).to_contain_text("Stock 16")


def test_a_clubs_page_keeps_its_tee_times_up_to_date(device, course):
    ana, ben = Member(course), Member(course)
    club = ana.post("/clubs", name="Sunday Four")
    ben.post("/clubs/join", invite_code=club["invite_code"])
    member = device(ben)
    member.page.clock.install()
    expect(member.open(f"#/clubs/{club['id']}").page.get_by_text("None is booked")).to_be_visible()
    match = ana.post("/matches", club=club["id"], bots=["novice"])
    member.page.clock.fast_forward(10_000)
    member.page.get_by_role("link", name="Lobby").focus()
    ana.post(f"/matches/{match['id']}/start")
    member.page.clock.fast_forward(10_000)
    expect(member.page.get_by_role("link", name="Watch")).to_be_focused()


def test_a_matchs_game_can_be_taken_up_as_a_challenge(device, course):
    ana = Member(course)
    hers, _ = play_hole(start_match(ana, bots=["novice"]), ana)["players"]
    golfer = device().open(f"#/challenge/{hers['games'][0]}")
    expect(golfer.title).to_have_text("Challenge")
    expect(golfer.figure("Cards left")).to_have_text("35")


def test_a_match_gives_a_handicap_in_statistics_and_in_the_club(device, course):
    ana = Member(course)
    club, golfer = ana.post("/clubs", name="Sunday Four"), device(ana)
    hers, _ = play_hole(start_match(ana, bots=["novice"]), ana)["players"]
    golfer.until(lambda: ana.get(f"/games/{hers['games'][0]}/analysis"), "the analysis")
    golfer.until(lambda: ana.get("/me/stats")["handicap"]["holes"], "the handicap")
    shown = golfer.open("#/stats").figure("Handicap").text_content()
    assert float(shown) == pytest.approx(ana.get("/me/stats")["handicap"]["value"], abs=0.051)
    expect(
        golfer.open(f"#/clubs/{club['id']}/members").page.get_by_text(f"Handicap {shown}")
    ).to_be_visible()


def test_a_dead_invitation_to_a_match_says_so(device, course):
    match = start_match(Member(course), bots=["novice"])
    golfer = device()
    golfer.tolerate("404")
    for code in match["invite_code"], "AAAA":
        expect(golfer.open(f"#/join-match/{code}").title).to_contain_text("no longer works")


@pytest.mark.parametrize(("screen", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_no_screen_of_a_match_has_an_accessibility_finding_or_scrolls_sideways(
    device, course, screen, scheme
):
    ana, ben = Member(course, widest_name()), Member(course, widest_name())
    match = ben.post("/matches", holes=9, seconds=120, bots=["novice", "regular", "novice"])
    golfer, faults = device(ana, color_scheme=scheme, **screen), {}
    faults["invitation"] = faults_of(golfer.open(f"#/join-match/{match['invite_code']}"))
    golfer.button("Join the match").click()
    expect(golfer.title).to_have_text("On the first tee")
    faults["lobby"] = faults_of(golfer)
    ben.post(f"/matches/{match['id']}/start")
    for part in golfer.stock, golfer.button("Ready"), golfer.figure("Clock"):
        expect(part).to_be_in_viewport(ratio=0.99)
    faults["table"] = faults_of(golfer)
    faults["list"] = faults_of(golfer.open("#/matches"))

    short = start_match(ana, ben, bots=["novice"])
    play_hole(short, ana, ben)
    assert snapshot(ana, short)["status"] == "finished"
    expect(golfer.open(f"#/matches/{short['id']}").page.locator(".board")).to_have_count(2)
    faults["finish"] = faults_of(golfer)
    assert {name: found for name, found in faults.items() if found} == {}


def test_a_wide_name_fits_a_phone_between_holes_and_for_someone_who_watches(device, course):
    ana, ben = Member(course, widest_name()), Member(course, widest_name())
    match = start_match(ana, ben, Member(course), holes=3)
    golfer = device(ben, **PHONE).open(f"#/matches/{match['id']}")
    ben.request("DELETE", f"/matches/{match['id']}/players/me")
    expect(golfer.page.get_by_text("You have conceded, and are watching")).to_be_visible()
    assert faults_of(golfer) == []

    match = start_match(ana, ben, holes=3)
    golfer.open(f"#/matches/{match['id']}")
    play_hole(match, ana, ben)
    expect(golfer.page.get_by_role("main")).to_contain_text(re.compile(f"In the lead: .{ana.name}"))
    assert overflows_of(golfer) == []


def test_a_quick_match_pairs_two_accounts_and_gives_them_ratings(device, course):
    ana, ben = Member(course, unique_name()), Member(course, unique_name())
    golfer = device(ana).open("#/matches")
    golfer.button("Find a rival: Quick match").click()
    expect(golfer.page.get_by_text("Looking for a rival")).to_be_visible()
    match = ben.post("/matches/quick")
    expect(golfer.title).to_have_text("Hole 1 of 3")
    ben.request("DELETE", f"/matches/{match['id']}/players/me")
    expect(golfer.title).to_have_text("You win!")
    first = ana.get("/me/stats")["rating"]["value"]
    expect(golfer.page.get_by_text(f"Your rating is {first:,} (+")).to_be_visible()

    ana.post("/matches/quick")
    match = ben.post("/matches/quick")
    golfer.until(lambda: snapshot(ben, match)["status"] == "playing", "the second pairing")
    ana.request("DELETE", f"/matches/{snapshot(ben, match)['id']}/players/me")
    rating = ana.get("/me/stats")["rating"]["value"]
    own = golfer.open("#/boards/match").page.locator("tr.own")
    expect(own).to_contain_text("provisional")
    own.get_by_role("link").click()
    expect(golfer.figure("Provisional")).to_have_text(f"{rating:,}")
    golfer.page.get_by_text("How it has moved").click()
    expect(
        golfer.page.get_by_role("img", name=f"{first:,} at first, {rating:,} at last")
    ).to_be_visible()


def test_someone_who_waits_is_offered_a_bot_and_stops_waiting_by_going_elsewhere(device, course):
    ana = Member(course, unique_name())
    golfer = device(ana).open("#/matches")
    golfer.button("Find a rival: Quick match").click()
    expect(golfer.title).to_have_text("Quick match")
    golfer.link("Help").click()
    golfer.until(
        lambda: all(each["status"] != "open" for each in ana.get("/me/matches")["results"]),
        "the wait to end",
    )

    golfer.page.clock.install()
    golfer.open("#/matches").button("Find a rival: Quick match").click()
    expect(golfer.page.get_by_text("Looking for a rival")).to_be_visible()
    expect(golfer.button("Play a bot")).to_be_hidden()
    golfer.page.clock.fast_forward(21_000)
    golfer.button("Play a bot").click()
    expect(golfer.page.get_by_role("list", name="Rivals")).to_contain_text("Regular Bot")


def test_a_wait_outlasts_a_reload_and_ends_soon_after_its_tab_is_closed(device, course):
    ana = Member(course, unique_name())
    golfer = device(ana).open("#/matches")
    golfer.button("Find a rival: Quick match").click()
    expect(golfer.page.get_by_text("Looking for a rival")).to_be_visible()
    golfer.reload()
    expect(golfer.button("Play a bot")).to_be_visible(timeout=40_000)
    search = match_on(golfer)
    golfer.page.close()
    wait_for(lambda: not ana.get("/me/matches?status=open")["results"], "its end")
    assert snapshot(ana, search)["status"] == "cancelled"
