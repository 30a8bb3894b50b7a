"""What a chat shows for the links that players send."""

import html
import re
import uuid

import pytest
import requests
from playwright.sync_api import expect

from tests.support.deals import CLEAR, line_for
from tests.web.course import Member, unique_name

pytestmark = pytest.mark.exhaustive


def preview(course, path):
    response = requests.get(f"{course.url}/{path}", timeout=60)
    assert response.status_code == 200
    tags = re.findall(r'<meta property="og:(\w+)" content="([^"<]*)">', response.text)
    return {name: html.unescape(content) for name, content in tags}


def test_the_site_has_a_title_and_a_picture(course):
    tags = preview(course, "")
    assert tags["title"] == "Daily Golf"
    assert requests.get(tags["image"], timeout=60).headers["Content-Type"] == "image/png"


def test_a_finished_game_names_its_player_and_score(course):
    member = Member(course, unique_name())
    game = member.post("/games", mode="easy")
    points = member.post(f"/games/{game['id']}/score", moves=line_for(game))["result"]["points"]
    challenge, replay = (
        preview(course, f"{kind}/{game['id']}.") for kind in ("challenge", "games")
    )
    assert challenge["title"] == f"Can you beat {member.name}'s {points:,} points?"
    assert replay["title"] == f"{member.name} scored {points:,} points"


def test_a_round_gives_its_total(course):
    member = Member(course)
    member.begin_round("round_standard", holes_played=9)
    [played] = member.get("/me/rounds")["results"]
    title = preview(course, f"rounds/{played['id']}")["title"]
    assert title == f"{member.name} went round in {played['total']} strokes"


@pytest.mark.parametrize("kind", ["challenge", "games", "rounds", "join"])
def test_what_is_private_or_unknown_gets_only_the_sites_preview(course, kind):
    member = Member(course)
    todays, unfinished = member.finish(CLEAR), member.post("/games", mode="easy")
    for id in todays["id"], unfinished["id"], uuid.uuid4():
        assert preview(course, f"{kind}/{id}") == preview(course, "")


def test_an_invitation_names_its_club_as_text_and_opens_in_the_client(device, course):
    name = 'The "Rough" <b>& Ready'
    code = Member(course, unique_name()).post("/clubs", name=name)["invite_code"]
    link = f"join/{code}?utm_source=chat"
    assert preview(course, link)["title"] == f"You are invited to join {name}"
    golfer = device().open(link)
    expect(golfer.page.get_by_role("main")).to_contain_text(name)
    assert golfer.page.url == f"{course.url}/#/join/{code}"
