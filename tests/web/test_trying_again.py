"""Undo, Restart and records: the ways to do better on a deal."""

import re

import pytest
from playwright.sync_api import expect

from golf import engine
from tests.support.deals import CLEAR, DEAL, LINES, WORST, best_line, line_for, played_out
from tests.web.course import PAST_DEAL, PAST_SOLUTION, Member
from tests.web.golfer import PHONE

pytestmark = pytest.mark.exhaustive


def test_undo_steps_back_from_a_stuck_daily_into_a_new_attempt(golfer):
    stuck = LINES[min(score for score in LINES if score > 0)]
    shared = next(n for n in range(len(stuck)) if stuck[n] != CLEAR[n])
    golfer.type(stuck)
    expect(golfer.figure("Rank")).to_be_visible()
    golfer.button("Undo").click()
    expect(golfer.message).to_contain_text("The score that you handed in stands.")
    golfer.saved(stuck[:-1])
    golfer.reload()
    golfer.type("u" * (len(stuck) - 1 - shared))
    golfer.sees(engine.replay(DEAL, engine.STANDARD, CLEAR[:shared]))
    golfer.type(CLEAR[shared:])
    expect(golfer.banner).to_contain_text("A perfect hole!")
    expect(golfer.figure("Rank")).to_have_text(re.compile("^1 of"))
    assert [game["moves"] for game in golfer.api.get("/me/games")["results"]] == [CLEAR, stuck]


def test_a_ranked_deal_of_your_own_stays_handed_in(device):
    golfer = device().open("#/play/easy")
    golfer.type(line_for(golfer.api.latest("easy")) + "u")
    expect(golfer.message).to_have_text("This hole has been handed in.")


def test_practice_names_its_day_and_restarts_with_a_fresh_timer(device, course):
    golfer = device(**PHONE)
    golfer.page.clock.install()
    golfer.open(f"#/try/daily/{Member(course).get('/daily')['results'][0]['date']}")
    expect(golfer.page.locator(".subtitle")).to_contain_text("Hole No. 11")
    golfer.type(played_out(PAST_DEAL) + "uh")
    expect(golfer.page.locator(".marked")).to_have_count(1)
    golfer.page.clock.run_for(5000)
    expect(golfer.figure("Time")).not_to_have_text("0:00")
    for name in "Undo", "Hint", "Restart", "New deal":
        expect(golfer.button(name)).to_be_in_viewport(ratio=0.99)
    golfer.button("Restart").click()
    golfer.confirm("Restart")
    golfer.sees(engine.replay(PAST_DEAL, engine.STANDARD))
    expect(golfer.figure("Time")).to_have_text("0:00")
    golfer.type(PAST_SOLUTION.moves)
    expect(golfer.banner).to_contain_text("A perfect hole!")


def test_after_midnight_the_banner_offers_todays_hole_and_no_new_attempt(device):
    golfer = device()
    golfer.page.clock.install()
    golfer.open().type(LINES[WORST])
    expect(golfer.figure("Rank")).to_be_visible()
    golfer.page.wait_for_load_state("networkidle")
    # Any answer would set the client's clock right again.
    golfer.intercept("**/api/**", lambda route: None)
    golfer.page.clock.fast_forward("06:00:00")
    expect(golfer.button("Today’s hole")).to_be_visible()
    golfer.type("u")
    expect(golfer.message).to_have_text("This hole has closed.")


def test_easy_shows_the_best_to_beat_and_celebrates_a_new_one(device, course):
    member = Member(course)
    first = member.post("/games", mode="easy")
    old = member.post(f"/games/{first['id']}/score", moves=line_for(first))["result"]["points"]
    golfer = device(member).open("#/new/easy")
    subtitle = golfer.page.locator(".subtitle")
    expect(subtitle).to_have_text(f"Your best: {old:,}")
    golfer.type(best_line(member.latest("easy")))
    expect(subtitle).to_have_text(f"Past your best of {old:,}!")
    for _ in "before", "after a reload":
        expect(golfer.banner).to_contain_text(f"A new best! Your old one was {old:,}.")
        golfer.reload()


def test_the_scorecard_shows_the_best_round_under_each_rule_set(device, course):
    member = Member(course)
    member.begin_round("round_queen_on_king", holes_played=9)
    total = member.get("/me/rounds")["results"][0]["total"]
    golfer = device(member).open("#/play/round_standard")
    expect(golfer.figure("Queen on King")).to_have_text(str(total))
    expect(golfer.figure("Standard")).to_have_text("\N{EN DASH}")
