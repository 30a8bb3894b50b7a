"""The site's settings and a club's webhooks, on a server of their own."""

import pytest
import standardwebhooks
from playwright.sync_api import expect

from tests.notifications.receiver import Receiver
from tests.support.server import Server
from tests.web.course import Member
from tests.web.golfer import PHONE

pytestmark = pytest.mark.exhaustive

SETTINGS = {
    "name": "Acme Links",
    "contact": "golf@example.com",
    "announcement": "<b>Closed</b> on Friday",
    "terms": "## Play fair",
    "invitation_only": True,
}


@pytest.fixture(scope="module")
def acme(tmp_path_factory):
    """A site that needs invitations, with one club."""
    folder = tmp_path_factory.mktemp("acme")
    with Server(folder, GOLF_WEBHOOK_NETWORKS="127.0.0.1/32", GOLF_POOL_SIZE=0) as server:
        server.owner = Member(server, "Olive")
        server.club = server.owner.post("/clubs", name="Owls")
        server.shell(f"SiteSettings.objects.create(**{SETTINGS!r})")
        yield server


def test_a_stranger_meets_the_sites_name_and_announcement_and_needs_an_invitation(device, acme):
    golfer = device(server=acme, **PHONE)
    golfer.tolerate("403")
    page = golfer.open().page
    expect(golfer.title).to_have_text("By invitation")
    expect(page).to_have_title("By invitation · Acme Links")
    expect(page.locator("#alerts")).to_have_text("<b>Closed</b> on Friday")
    golfer.button("Close this message").click()
    golfer.reload()
    expect(golfer.link("Contact")).to_have_attribute("href", "mailto:golf@example.com")
    expect(page.locator("#alerts")).to_be_empty()

    golfer.open(f"#/join/{acme.club['invite_code']}").button("Join the club").click()
    expect(golfer.title).to_have_text("Owls")
    golfer.link("Members").click()
    expect(golfer.button("Leave")).to_be_visible()
    expect(golfer.field("Webhook URL")).to_have_count(0)
    golfer.link("Terms").click()
    expect(page.get_by_role("heading", name="Play fair")).to_be_visible()


def test_an_owner_adds_tests_and_removes_a_webhook(device, acme):
    golfer = device(acme.owner, server=acme).open(f"#/clubs/{acme.club['id']}/members")
    golfer.tolerate("400")
    golfer.button("Close this message").click()
    panel = golfer.page.locator("section", has_text="Post to your chat")
    golfer.field("Webhook URL").fill("http://10.0.0.1/hook")
    golfer.button("Add").click()
    expect(panel).to_contain_text("private or local address")

    with Receiver() as receiver:
        golfer.field("Webhook URL").fill(receiver.url)
        golfer.field("It belongs to").select_option("standard")
        golfer.button("Add").dblclick()
        secret = golfer.field("Secret").input_value()
        golfer.button("Done").click()
        golfer.button("Test").dblclick()
        expect(panel).to_contain_text("Delivered on")
    [post] = receiver.posts
    assert standardwebhooks.Webhook(secret).verify(post.body, post.headers)["type"] == "ping"

    panel.get_by_role("button", name="Remove").click()
    golfer.confirm("Remove")
    expect(panel.get_by_role("listitem")).to_have_count(0)
