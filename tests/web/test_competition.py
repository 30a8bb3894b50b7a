import re

from playwright.sync_api import expect

from golf import engine
from tests.support.deals import CLEAR, LINES, WORST, line_for, played_out
from tests.web.course import PAST_DEAL, PAST_SOLUTION, Member, unique_name

MARKUP = "<img src=x onerror=alert(1)> & co"


def test_jump_to_me_finds_a_player_beyond_the_first_page(device, course):
    for _ in range(30):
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
    golfer.button("Show more").click()
    expect(rows.nth(30)).to_be_visible()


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
    guest.button("Join the club").click()
    expect(guest.title).to_have_text(MARKUP)
    expect(guest.button("End the club")).to_have_count(0)
    guest.link("The whole club board").first.click()
    expect(guest.field("Among").locator(":checked")).to_have_text(MARKUP)
    expect(guest.page.locator("tbody .place")).to_have_text(["1", "2"])
    expect(guest.page.locator("tbody bdi")).to_have_text([friend.name, owner.name])
    expect(guest.page.locator("main img")).to_have_count(0)

    host.reload()
    host.field("Club name").fill("Sunday Four")
    host.button("Rename").click()
    expect(host.title).to_have_text("Sunday Four")
    host.button(f"Remove {friend.name}").click()
    host.confirm("Remove")
    expect(host.page.get_by_text("1 member", exact=True)).to_be_visible()
    host.button("Renew link").click()
    host.confirm("Renew link")
    expect(host.field("Invite link")).not_to_have_value(invitation)

    guest.tolerate("404")
    guest.open("#/clubs").field("Invite link or code").fill(invitation)
    guest.button("Join").click()
    expect(guest.page.get_by_text("That invitation is not valid")).to_be_visible()
    guest.field("Invite link or code").fill(host.field("Invite link").input_value())
    guest.button("Join").click()
    guest.button("Leave").click()
    guest.confirm("Leave")
    expect(guest.title).to_have_text("Clubs")

    host.button("End the club").click()
    host.confirm("End the club")
    expect(host.title).to_have_text("Clubs")
    assert owner.get("/clubs")["results"] == []


def test_a_review_shows_where_the_clear_got_away_and_a_friend_can_try_the_deal(device, course):
    member = Member(course)
    line = played_out(PAST_DEAL, line=PAST_SOLUTION.moves[:12])
    game = member.finish(line, "/games", mode="practice", deal=engine.write_board(PAST_DEAL))
    review = member.get(f"/games/{game['id']}/review")
    slip = review["lost_at"] + 1
    golfer = device(permissions=["clipboard-read", "clipboard-write"]).open(f"#/games/{game['id']}")

    def shows(moves):
        golfer.sees(engine.replay(PAST_DEAL, engine.STANDARD, moves))

    expect(golfer.page.get_by_text("The solver sees the whole stock")).to_be_visible()
    golfer.button("Next").click()
    golfer.page.keyboard.press("ArrowRight")
    shows(line[:2])
    golfer.button(f"Go to move {slip}").click()
    shows(line[:slip])
    expect(golfer.message).to_contain_text("This gave up the clear.")
    reading = golfer.page.locator(".review-title b")
    expect(reading).to_have_text(re.compile(f"^{review['attainable'][slip]} stroke"))
    golfer.button("Watch the best line").click()
    golfer.field("Move").press("End")
    shows(review["best_moves"])

    golfer.button("Copy the link").click()
    expect(golfer.notice).to_contain_text("copied")
    friend = device()
    friend.page.goto(golfer.page.evaluate("navigator.clipboard.readText()"))
    expect(friend.title).to_have_text("Practice")
    assert friend.api.latest("practice")["deal"] == game["deal"]
