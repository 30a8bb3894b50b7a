import pytest
from playwright.sync_api import expect

from tests.web.course import Member, unique_name

pytestmark = pytest.mark.exhaustive

STUCK_ON = [".", "/", ").", "?utm_source=chat", "&utm_source=chat", "%20", "。", "/?fbclid=a/b"]


@pytest.fixture
def club(course):
    return Member(course).post("/clubs", name="Sunday Four")


def test_an_invitation_names_its_club_whatever_is_stuck_to_the_link(device, club):
    golfer = device()
    for ending in ["", *STUCK_ON]:
        golfer.open(f"#/join/{club['invite_code']}{ending}")
        expect(golfer.page.get_by_role("heading", level=2)).to_have_text("Sunday Four")
    golfer.button("Join the club").click()
    expect(golfer.title).to_have_text("Sunday Four")


def test_a_pasted_invitation_is_read_out_of_its_surroundings(device, course, club):
    code, golfer = club["invite_code"], device(Member(course, unique_name()))
    link = f"{course.url}/#/join/{code}"
    for text in [
        f"{link}/?utm_source=chat",
        f"Join us: <{link}>. See you there!",
        f"{code}.",
        f" {code[:8].lower()} {code[8:]}\u200b",
    ]:
        golfer.open("#/clubs").field("Invite link or code").fill(text)
        golfer.page.keyboard.press("Enter")
        expect(golfer.title).to_have_text("Sunday Four")


def test_a_dead_invitation_says_so_at_once(device):
    golfer = device()
    golfer.tolerate("404")
    expect(golfer.open("#/join/AAAAAAAAAAAAAAAA").title).to_contain_text("no longer works")
    expect(golfer.button("Join the club")).to_have_count(0)


def test_an_invitation_shows_the_name_chosen_on_another_device_and_knows_a_member(
    device, course, club
):
    member, name = Member(course, unique_name()), unique_name()
    golfer, invitation = device(member).open("#/clubs"), f"#/join/{club['invite_code']}"
    member.request("PATCH", "/me", username=name)
    expect(golfer.open(invitation).page.get_by_text("You will join as")).to_contain_text(name)
    member.post("/clubs/join", invite_code=club["invite_code"])
    expect(golfer.open(invitation).page.get_by_text("in this club already")).to_be_visible()
    member.request("DELETE", f"/clubs/{club['id']}/members/me")
