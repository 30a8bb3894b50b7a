"""No way of starting a game gives up another without asking."""

import pytest
from playwright.sync_api import expect

from golf import engine
from tests.support.deals import line_for
from tests.web.course import PAST_DEAL, Member

pytestmark = pytest.mark.exhaustive

QUESTION = "Leave your game?"


def begin(member, mode="practice", moves="DD"):
    game = member.post("/games", mode=mode, shuffle="plain")
    return member.request("PUT", f"/games/{game['id']}/moves", moves=moves)


def link_to_try(course, kind):
    friend = Member(course)
    if kind == "daily":
        return f"#/try/daily/{friend.get('/daily')['results'][0]['date']}"
    game = friend.post("/games", mode="practice", deal=engine.write_board(PAST_DEAL))
    friend.post(f"/games/{game['id']}/score", moves=line_for(game))
    return f"#/try/games/{game['id']}"


@pytest.mark.parametrize("kind", ["daily", "games"])
def test_a_link_to_try_a_deal_asks_before_it_replaces_a_practice_game(device, course, kind):
    member = Member(course)
    game = begin(member)
    golfer = device(member).open(link_to_try(course, kind))
    expect(golfer.title).to_have_text(QUESTION)
    assert golfer.accessibility_findings() == []
    golfer.link("Resume my game").click()
    expect(golfer.stock).to_contain_text("Stock 14")
    assert member.latest("practice")["id"] == game["id"]

    golfer.page.go_back()
    golfer.button("Play this deal").click()
    golfer.sees(engine.replay(PAST_DEAL, engine.STANDARD))


def test_a_game_with_no_move_is_replaced_without_a_question(device, course):
    member = Member(course)
    begin(member, moves="")
    golfer = device(member).open(link_to_try(course, "daily"))
    golfer.sees(engine.replay(PAST_DEAL, engine.STANDARD))


def test_moves_that_only_this_device_holds_are_asked_about_too(device, course):
    golfer = device().open("#/play/practice")
    golfer.tolerate("ERR_FAILED")
    golfer.intercept("**/moves", lambda route: route.abort())
    golfer.type("d")
    expect(golfer.open(link_to_try(course, "daily")).title).to_have_text(QUESTION)


def test_board_text_asks_before_it_replaces_a_practice_game(device, course):
    member = Member(course)
    game = begin(member)
    golfer = device(member).open("#/modes")
    golfer.unfold("Options")
    golfer.field("Board text").fill(engine.write_board(PAST_DEAL))
    golfer.button("Play this deal").click()
    golfer.confirm("Cancel")
    expect(golfer.page.get_by_role("dialog")).to_have_count(0)
    assert member.latest("practice")["id"] == game["id"]
    golfer.button("Play this deal").click()
    golfer.confirm("Play this deal")
    golfer.sees(engine.replay(PAST_DEAL, engine.STANDARD))


def test_a_game_begun_elsewhere_after_the_list_of_modes_was_drawn_is_asked_about(device, course):
    member = Member(course)
    golfer = device(member).open("#/modes")
    game = begin(member, "easy")
    golfer.link("Play: Easy").click()
    expect(golfer.title).to_have_text(QUESTION)
    assert member.latest("easy")["id"] == game["id"]
    golfer.button("New deal").click()
    expect(golfer.stock).to_contain_text("Stock 16")


def test_the_address_of_a_new_round_asks_between_the_holes_of_another(device, course):
    member = Member(course)
    member.begin_round("round_standard", holes_played=1)
    golfer = device(member).open("#/new/round_standard")
    golfer.link("Resume my game").click()
    expect(golfer.title).to_have_text("Hole 2 of 9")


def test_todays_hole_is_resumed_without_a_question(golfer):
    golfer.type("d")
    expect(golfer.open("#/new/daily").stock).to_contain_text("Stock 15")
