"""What Today and the result banner say of yesterday, the week and the Medal."""

import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.deals import CLEAR, LINES, WORST
from tests.web.course import Member, unique_name
from tests.web.golfer import DESKTOP, PHONE

pytestmark = pytest.mark.exhaustive


def having_played_yesterday(golfer, member):
    """The real clock cannot be wound back, so yesterday is added to the server's real answer."""
    game = member.post("/games", mode="practice")["id"]
    today = date.fromisoformat(member.get("/daily/today")["date"])
    result = {"points": 13, "players": 40, "game": game, "final": True, "voided": False}
    yesterday = {
        "date": str(today - timedelta(days=1)),
        "daily": result | {"score": 4, "rank": 22},
        "medal": result | {"score": 2, "rank": 1},
    }

    def with_yesterday(route):
        days = route.fetch().json()
        route.fulfill(json=days | {"results": [*days["results"], yesterday]})

    golfer.intercept("**/me/days?to=*", with_yesterday)
    return game


@pytest.mark.parametrize(("screen", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_today_tells_how_yesterday_ended_and_leads_to_the_medal(device, course, screen, scheme):
    member = Member(course, unique_name())
    golfer = device(member, color_scheme=scheme, **screen)
    game = having_played_yesterday(golfer, member)
    golfer.open()
    expect(golfer.message).to_contain_text("You won yesterday’s Medal!")
    welcome = golfer.page.get_by_role("region", name="Your days")
    if screen is PHONE:
        golfer.button("More").tap()
    expect(welcome).to_be_in_viewport(ratio=0.99)
    expect(welcome).to_contain_text("Medal: 1st of 40")
    expect(welcome).to_contain_text("Daily: 22nd of 40")
    expect(golfer.link("Review: yesterday’s Medal")).to_have_attribute("href", f"#/games/{game}")
    assert golfer.accessibility_findings() == []
    golfer.link("Play today’s Medal").click()
    expect(golfer.button("Tee off")).to_be_visible()


def test_the_banner_gives_the_days_points_and_place_and_leads_to_the_medal(device, course):
    member = Member(course, unique_name())
    golfer = device(member).open()
    welcome = golfer.page.get_by_role("region", name="Your days")
    expect(welcome).to_be_hidden()
    golfer.type(CLEAR)
    for _ in "at once", "after a reload":
        expect(golfer.banner).to_contain_text(re.compile(r"earns 15 points\. You are \w+ of \d+\."))
        expect(golfer.banner.get_by_role("link", name="Play today’s Medal")).to_be_visible()
        expect(welcome).to_contain_text("15 points · streak of 1 day")
        golfer.reload()


def test_the_banner_tells_of_a_climb_and_of_a_day_that_replaces_a_worse_one(golfer):
    def late_in_the_week(route):
        game = route.fetch().json()
        week = game["week"] | {"points": 9, "gained": 2, "rank": 3, "previous_rank": 11}
        route.fulfill(json=game | {"week": week | {"players": 30}})

    golfer.intercept("**/score", late_in_the_week)
    golfer.type(LINES[WORST])
    expect(golfer.banner).to_contain_text(
        "earns 9 points (2 more for your best five days). You are 3rd of 30, up from 11th."
    )
