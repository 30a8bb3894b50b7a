"""Today: what it opens on, and what it says of yesterday, the week and a hole that cannot count."""

import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.deals import CLEAR, LINES, WORST
from tests.web.course import Member, open_course, unique_name
from tests.web.golfer import DESKTOP, PHONE
from tests.web.screens import faults_of

pytestmark = pytest.mark.exhaustive

WITHDRAW_TODAYS_HOLE = """
from daily.curating import set_voided
from daily.models import Hole
set_voided(Hole.objects.get(mode="daily", number=12), True)
"""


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
    expect(golfer.message).to_be_in_viewport(ratio=0.99)
    assert golfer.accessibility_findings() == []
    member.finish(CLEAR)
    golfer.reload()
    expect(golfer.title).to_have_text("Today")
    expect(golfer.day.locator(".win")).to_be_in_viewport(ratio=0.99)
    expect(golfer.day.locator(".yesterday span")).to_have_text(["22nd of 40", "1st of 40"])
    expect(golfer.link("Yesterday’s Medal")).to_have_attribute("href", f"#/games/{game}")
    assert faults_of(golfer) == []
    golfer.day.locator(".primary").click()
    golfer.button("Tee off").click()
    expect(golfer.page.locator(".table .day")).to_contain_text("1st of 40")
    expect(golfer.message).not_to_contain_text("You won")


def test_once_the_hole_is_done_today_gives_the_place_the_streak_and_the_time_left(golfer):
    golfer.type(CLEAR)
    for _ in "beside the result", "on its own page":
        expect(golfer.day).to_contain_text(re.compile(r"0 strokes · 1st of \d+"))
        expect(golfer.day).to_contain_text(re.compile(r"\w+ of \d+ this week"))
        expect(golfer.day).to_contain_text("1-day streak")
        golfer.open("#/")
    countdown = golfer.page.locator(".countdown")
    expect(countdown).to_have_text(re.compile(r"^New holes in \d:\d\d:\d\d$"))
    expect(countdown).not_to_have_text(countdown.text_content())
    golfer.link("Open: The hole").click()
    expect(golfer.banner).to_contain_text("A perfect hole!")


def test_a_holes_difficulty_and_title_are_shown_and_a_long_title_gives_way(device, course):
    golfer = device(**PHONE)
    hole = Member(course).get("/daily/today") | {"difficulty": "hard"}
    golfer.intercept("**/daily/today", lambda route: route.fulfill(json=hole))
    subtitle = golfer.open().page.locator(".subtitle")
    expect(subtitle).to_have_text("Par 5 · Hard deal")
    hole["title"] = "<b>The Road Hole</b> " + "W" * 39
    golfer.reload()
    expect(subtitle).to_have_text(f"{hole['title']} · Hard deal")
    expect(golfer.figure("Time")).to_be_in_viewport(ratio=0.99)
    assert faults_of(golfer) == []


def test_a_climb_up_the_week_is_told(golfer):
    def late_in_the_week(route):
        game = route.fetch().json()
        week = game["week"] | {"rank": 3, "previous_rank": 11}
        route.fulfill(json=game | {"week": week | {"players": 30}})

    golfer.intercept("**/score", late_in_the_week)
    golfer.type(LINES[WORST])
    expect(golfer.day).to_contain_text("3rd of 30 this week, up from 11th")


def test_a_withdrawn_hole_says_so_on_the_table_in_the_result_and_on_today(device, tmp_path):
    with open_course(tmp_path) as server:
        server.shell(WITHDRAW_TODAYS_HOLE)
        golfer = device(server=server, newcomer=True).open()
        expect(golfer.message).to_contain_text("This hole has been withdrawn.")
        golfer.type(CLEAR)
        expect(golfer.banner).to_contain_text("This hole has been withdrawn.")
        expect(golfer.figure("Rank")).to_have_count(0)
        expect(golfer.open("#/").day).to_contain_text("This hole has been withdrawn.")
        golfer.page.goto("about:blank")


@pytest.mark.parametrize("moves", ["", CLEAR[:5], CLEAR], ids=["untouched", "begun", "finished"])
def test_offline_the_next_morning_yesterdays_hole_is_not_offered(device, moves):
    golfer = device()
    golfer.tolerate("ERR_FAILED")
    golfer.page.clock.install()
    golfer.open().type(moves)
    golfer.saved(moves)
    golfer.intercept("**/api/**", lambda route: route.abort())
    golfer.page.clock.fast_forward("14:00:00")
    golfer.reload()
    expect(golfer.title).to_have_text("Out of reach")
    golfer.link("Practise").click()
    expect(golfer.message).to_contain_text("You are offline")


def test_a_finished_result_follows_its_rank_and_shows_no_old_one_offline(device, course):
    golfer = device().open()
    golfer.type(LINES[WORST])
    rank, players = map(int, golfer.figure("Rank").text_content().split(" of "))
    Member(course).finish(CLEAR)
    golfer.reload()
    expect(golfer.figure("Rank")).to_have_text(f"{rank + 1} of {players + 1}")
    Member(course).finish(CLEAR)
    golfer.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(golfer.figure("Rank")).to_have_text(f"{rank + 2} of {players + 2}")
    expect(golfer.day).to_contain_text(re.compile(rf"{rank + 2}\w\w of {players + 2}"))

    golfer.tolerate("ERR_FAILED")
    golfer.intercept("**/api/**", lambda route: route.abort())
    with golfer.page.expect_event("requestfailed", lambda sent: sent.url.endswith("/analysis")):
        golfer.reload()
    expect(golfer.banner.locator(".comment")).to_have_text("A fine run of 7 cards!")
    expect(golfer.figure("Rank")).to_have_count(0)
