import pytest
from playwright.sync_api import expect

from tests.support.deals import CLEAR, LINES, WORST, line_for
from tests.web.course import Member, unique_name
from tests.web.lost_answers import lose_next_answer

pytestmark = pytest.mark.exhaustive

MARKUP = "<img src=x onerror=alert(1)> & co"


def test_a_player_beyond_the_first_page_is_found_and_back_from_their_replay_returns_there(
    device, course
):
    for _ in range(55):
        Member(course).finish(LINES[sorted(LINES)[-2]])
    member = Member(course)
    member.finish(LINES[WORST])
    golfer = device(member).open("#/boards/daily")
    rows, own = golfer.page.locator("tbody tr"), golfer.page.locator("tr.own")
    expect(rows).to_have_count(25)
    expect(own).to_have_count(0)
    golfer.button("Jump to me").click()
    expect(own).to_be_focused()
    expect(own).to_be_in_viewport()
    golfer.button("Back to the top").click()
    expect(own).to_have_count(0)
    # Other tests' players are on this board too, so the last place may be on any later page.
    while not own.count():
        shown = rows.count()
        golfer.button("Show more").press("Enter")
        expect(rows.nth(shown)).to_be_visible()
    expect(rows.nth(55)).to_be_visible()

    replay = golfer.link(f"Replay: {member.name}")
    for way_there in None, "Jump to me":
        if way_there:
            golfer.open("#/boards/daily?period=today").button(way_there).click()
        replay.click()
        expect(golfer.title).to_contain_text(member.name)
        golfer.page.go_back()
        expect(replay).to_be_focused()
        expect(replay).to_be_in_viewport()


def test_a_board_is_chosen_by_mode_and_period_and_the_address_keeps_the_choice(device, course):
    member = Member(course)
    game = member.post("/games", mode="hard", shuffle="plain")
    member.post(f"/games/{game['id']}/score", moves=line_for(game))
    golfer = device().open("#/boards/daily")
    golfer.field("Game").select_option("Hard")
    expect(golfer.field("Period")).to_have_value("all")
    expect(golfer.page.get_by_role("row", name=member.name)).to_be_visible()
    golfer.field("Period").select_option("A chosen day")
    golfer.field("Day").fill("2020-02-02")
    expect(golfer.page.get_by_text("Nobody has a score here.")).to_be_visible()
    golfer.reload()
    expect(golfer.page.get_by_role("heading", level=2)).to_have_text("Hard · 2 Feb 2020")


def test_a_club_is_started_joined_by_link_ranked_managed_and_left(device, course):
    owner, friend = Member(course, unique_name()), Member(course)
    owner.finish(LINES[WORST])
    friend.finish(LINES[sorted(LINES)[-2]])
    Member(course).finish(CLEAR)
    host, guest = device(owner).open("#/clubs"), device(friend)
    host.field("Club name").fill(MARKUP)
    host.button("Start the club").click()
    expect(host.title).to_have_text(MARKUP)
    invitation = host.field("Invite link").input_value()

    guest.page.goto(invitation)
    friend.name = unique_name()
    guest.field("Your name").fill(friend.name)
    guest.button("Join the club").click()
    expect(guest.title).to_have_text(MARKUP)
    guest.page.get_by_role("navigation", name="Club").get_by_role("link").nth(1).click()
    guest.page.locator(".more-links a[href*=daily]", has_text="Today").click()
    expect(guest.field("Among").locator(":checked")).to_have_text(MARKUP)
    expect(guest.page.locator("tbody .place")).to_have_text(["1", "2"])
    expect(guest.page.locator("tbody bdi")).to_have_text([friend.name, owner.name])
    expect(guest.page.locator("main img")).to_have_count(0)

    host.link("Members").click()
    host.field("Club name").fill("Sunday Four")
    host.button("Save").click()
    expect(host.link("Sunday Four")).to_be_visible()
    host.button(f"Change {friend.name}").click()
    host.confirm("Make an organiser")
    expect(host.page.get_by_role("listitem").filter(has_text=friend.name)).to_contain_text(
        "Organiser"
    )
    host.button(f"Change {friend.name}").click()
    host.confirm("Remove")
    expect(host.page.get_by_role("dialog")).to_contain_text("only if an organiser admits them")
    host.confirm("Remove")
    expect(host.link(friend.name)).to_have_count(0)
    host.button("Renew link").click()
    host.confirm("Renew link")
    expect(host.field("Invite link")).not_to_have_value(invitation)

    guest.tolerate("404")
    guest.open("#/clubs").field("Invite link or code").fill(invitation)
    guest.button("Join").click()
    expect(guest.page.get_by_text("That invitation is not valid")).to_be_visible()
    guest.field("Invite link or code").fill(host.field("Invite link").input_value())
    guest.button("Join").click()
    expect(guest.page.get_by_text("An organiser has yet to admit you.")).to_be_visible()
    host.link("Sunday Four").click()
    host.link("See who").click()
    host.button(f"Admit {friend.name}").click()
    expect(host.button(f"Change {friend.name}")).to_be_visible()
    guest.page.goto(host.field("Invite link").input_value())
    guest.link("Go to the club").click()
    guest.link("Members").click()
    expect(guest.title).to_have_text("Members and settings")
    expect(guest.button("End the club")).to_have_count(0)
    guest.button("Leave").click()
    guest.confirm("Leave")
    expect(guest.title).to_have_text("Clubs")

    host.button("End the club").click()
    host.confirm("End the club")
    expect(host.title).to_have_text("Clubs")
    assert owner.get("/clubs")["results"] == []


def test_a_removed_member_is_led_on_from_the_clubs_board_and_page(device, course):
    owner, member = Member(course), Member(course)
    owner.finish(CLEAR)
    club = owner.post("/clubs", name="Sunday Four")
    member.post("/clubs/join", invite_code=club["invite_code"])
    golfer = device(member).open(f"#/boards/daily?club={club['id']}")
    golfer.tolerate("404")
    owner.request("DELETE", f"/clubs/{club['id']}/members/{member.session['player']['id']}")
    golfer.field("Period").select_option("Yesterday")
    expect(golfer.page.get_by_role("main")).to_contain_text("a club that you are not in")

    golfer.open(f"#/boards/daily?club={club['id']}").button("Show everyone’s board").click()
    expect(golfer.page.locator("tbody tr").first).to_be_visible()
    assert "club=" not in golfer.page.url
    expect(golfer.open(f"#/clubs/{club['id']}").title).to_have_text("Not one of your clubs")


def test_starting_a_club_again_after_a_lost_answer_makes_one_club(device, course):
    member = Member(course)
    golfer = device(member).open("#/clubs")
    lose_next_answer(golfer, "POST", "/clubs")
    golfer.field("Club name").fill("Sunday Four")
    golfer.button("Start the club").click()
    expect(golfer.page.get_by_text("no connection")).to_be_visible()
    golfer.button("Start the club").click()
    expect(golfer.title).to_have_text("Sunday Four")
    assert len(member.get("/clubs")["results"]) == 1
