"""Pairing a program in the browser, and ending its access."""

import pytest
import requests
from playwright.sync_api import expect

from tests.web.course import PASSWORD, Member, unique_name

pytestmark = pytest.mark.exhaustive

GRANT = "urn:ietf:params:oauth:grant-type:device_code"
NAME = "<b>Chat</b> bot"


class Program:
    def __init__(self, server, scope):
        self.url = f"{server.url}/api/v1"
        self.codes = self.post("device_authorization", scope=scope)

    def post(self, path, **form):
        url = f"{self.url}/oauth/{path}"
        return requests.post(url, {"client_id": NAME, **form}, timeout=60).json()

    def poll(self):
        return self.post("token", grant_type=GRANT, device_code=self.codes["device_code"])


def test_a_player_signs_in_allows_a_program_and_later_ends_its_access(device, course):
    member, program, golfer = Member(course, unique_name()), Program(course, "play"), device()
    golfer.page.goto(program.codes["verification_uri_complete"])
    golfer.page.get_by_role("main").get_by_role("link", name="Sign in").click()
    golfer.field("Name").fill(member.name)
    golfer.field("Password").fill(PASSWORD)
    golfer.button("Sign in").click()
    expect(golfer.page.get_by_role("heading", name=f"“{NAME}” asks to")).to_be_visible()
    expect(golfer.page.get_by_text("Play in your name")).to_be_visible()
    assert golfer.accessibility_findings() == []
    assert program.poll()["error"] == "authorization_pending"

    golfer.button("Allow").dblclick()
    expect(golfer.page.get_by_role("heading", name="The program is paired")).to_be_visible()
    headers = {"Authorization": f"Bearer {program.poll()['access_token']}"}
    assert requests.get(f"{program.url}/me", headers=headers, timeout=60).status_code == 200

    golfer.link("Your account").click()
    expect(golfer.page.get_by_text("Can read and play")).to_be_visible()
    assert golfer.accessibility_findings() == []
    golfer.button(f"End access for {NAME}").click()
    golfer.confirm("End access")
    expect(golfer.page.get_by_text("Can read and play")).to_be_hidden()
    assert requests.get(f"{program.url}/me", headers=headers, timeout=60).status_code == 401


def test_a_mistyped_code_can_be_corrected_and_the_program_refused(device, course):
    program, golfer = Program(course, "read"), device(Member(course))
    golfer.tolerate("404")
    golfer.page.goto(program.codes["verification_uri"])
    golfer.field("Code").fill("AAAA-AAAA")
    golfer.button("Continue").click()
    expect(golfer.page.get_by_text("That code is wrong")).to_be_visible()
    golfer.field("Code").fill(f" {program.codes['user_code'].lower()}.")
    golfer.button("Continue").click()
    expect(golfer.page.get_by_text("See your games")).to_be_visible()
    expect(golfer.page.get_by_text("Play in your name")).to_be_hidden()
    golfer.button("Refuse").click()
    expect(golfer.page.get_by_text("The program was refused.")).to_be_visible()
    assert program.poll()["error"] == "access_denied"
