import re

import pytest
from playwright.sync_api import expect

from tests.web.course import Member, widest_name
from tests.web.lost_answers import lose_next_answer
from tests.web.match_play import (
    leftmost_run,
    position_in,
    say_ready,
    snapshot,
    start_match,
    until_a_card_plays,
)
from tests.web.screens import overflows_of

pytestmark = pytest.mark.exhaustive

SIDEWAYS_PHONE = {"viewport": {"width": 568, "height": 320}, "has_touch": True, "is_mobile": True}
COUNT_NOTES = """
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (...when) { window.notes++; start.apply(this, when) };
"""


@pytest.fixture
def ana(course):
    return Member(course)


@pytest.fixture
def ben(course):
    return Member(course)


@pytest.fixture
def match(ana, ben):
    return start_match(ana, ben)


def saved(golfer, member, match, moves):
    golfer.until(lambda: snapshot(member, match)["game"]["moves"] == moves, f"the line {moves!r}")


def rival_of(golfer):
    return golfer.page.get_by_role("list", name="Rivals").get_by_role("listitem")


def test_a_run_stays_unseen_until_the_card_turns_for_both(device, ana, ben, match):
    run = until_a_card_plays(match, ana, ben)
    before = snapshot(ana, match)
    hers, his = (device(each).open(f"#/matches/{match['id']}") for each in (ana, ben))
    hers.type(run + "d")
    expect(hers.message).to_contain_text(f"Waiting for \u2068{ben.name}")
    expect(rival_of(his)).to_contain_text("ready")
    expect(rival_of(his)).to_contain_text("35 cards left")
    his.sees(position_in(before))

    his.stock.click()
    expect(rival_of(his)).to_contain_text(f"{35 - len(run)} cards left")
    assert snapshot(ana, match)["game"]["moves"] == before["game"]["moves"] + run + "D"
    for golfer, member in (hers, ana), (his, ben):
        golfer.sees(position_in(snapshot(member, match)))
    expect(his.spoken.locator("p").last).to_contain_text(f"{ana.name} has {35 - len(run)} cards")


def test_a_reload_and_a_second_tab_pick_up_the_run_and_the_ready(device, ana, ben, match):
    run = until_a_card_plays(match, ana, ben)
    line = snapshot(ana, match)["game"]["moves"]
    first = device(ana).open(f"#/matches/{match['id']}")
    first.type(run)
    saved(first, ana, match, line + run)
    first.reload()
    first.sees(position_in(snapshot(ana, match)))

    second = device(ana).open(f"#/matches/{match['id']}")
    second.type("u")
    saved(second, ana, match, line + run[:-1])
    second.button("Ready").click()
    expect(first.button("Waiting…")).to_be_visible()
    first.sees(position_in(snapshot(ana, match)))


def test_without_a_stream_it_polls_and_a_lost_ready_is_sent_again(device, ana, ben, match):
    golfer = device(ana)
    golfer.tolerate("ERR_FAILED")
    golfer.intercept("**/events", lambda route: route.abort())
    golfer.open(f"#/matches/{match['id']}")
    say_ready(ben, match, plays=False)
    expect(rival_of(golfer)).to_contain_text("ready")

    lose_next_answer(golfer, "POST", "/games/*/ready")
    golfer.button("Ready").click()
    expect(golfer.stock).to_contain_text("Stock 15")
    expect(golfer.page.locator(".connection")).to_have_count(0)
    expect(golfer.button("Ready")).to_be_enabled()
    assert not any(seat["ready"] for seat in snapshot(ana, match)["players"])


def test_a_run_played_offline_arrives_with_the_connection(device, ana, ben, match):
    run = until_a_card_plays(match, ana, ben)
    line = snapshot(ana, match)["game"]["moves"]
    golfer = device(ana).open(f"#/matches/{match['id']}")
    golfer.tolerate("ERR_INTERNET_DISCONNECTED")
    golfer.page.context.set_offline(True)
    golfer.type(run + "d")
    expect(golfer.page.locator(".connection")).to_have_text("Not saved")
    expect(golfer.page.get_by_text("The connection is lost")).to_be_visible()
    say_ready(ben, match, plays=False)

    golfer.page.context.set_offline(False)
    saved(golfer, ana, match, f"{line}{run}D")
    golfer.sees(position_in(snapshot(ana, match)))
    expect(golfer.page.get_by_text("The connection is lost")).to_have_count(0)


def test_a_double_click_on_ready_turns_one_card(device, ana):
    match = start_match(ana, bots=["novice"])
    golfer = device(ana).open(f"#/matches/{match['id']}")
    # The second press comes at the worst moment: just as the card is shown.
    golfer.page.evaluate(
        """() => {
            const stock = document.querySelector(".spot.stock");
            const presses = new MutationObserver(() => {
                if (!stock.textContent.includes("15")) return;
                presses.disconnect();
                stock.click();
            });
            presses.observe(stock, { subtree: true, childList: true });
            stock.click();
        }"""
    )
    expect(golfer.stock).to_contain_text("Stock 15")
    expect(golfer.button("Ready")).to_be_enabled()
    assert snapshot(ana, match)["turned"] == 1


def test_the_clock_warns_and_turns_the_card_and_its_sounds_have_a_switch(device, ana, ben):
    match = ana.post("/matches", seconds=5)
    ben.post("/matches/join", invite_code=match["invite_code"])
    hers, his = device(ana), device(ben)
    for golfer in hers, his:
        golfer.page.add_init_script(COUNT_NOTES)
        golfer.open(f"#/matches/{match['id']}")
    his.page.get_by_role("switch", name="Sound").click()
    his.reload()
    his.title.click()
    expect(his.page.get_by_role("switch", name="Sound")).not_to_be_checked()

    hers.button("Start the match").click()
    expect(hers.spoken).to_contain_text(re.compile(r"[12] seconds? left\."))
    for golfer in hers, his:
        expect(golfer.spoken).to_contain_text("Turned the")
    assert hers.page.evaluate("notes") > 0
    assert his.page.evaluate("notes") == 0


def test_neither_a_wrong_tap_nor_being_away_hides_that_nothing_plays(device, ana, ben, match):
    while leftmost_run(position_in(snapshot(ana, match))):
        say_ready(ana, match, plays=False)
        say_ready(ben, match, plays=False)
    golfer = device(ana).open(f"#/matches/{match['id']}")
    golfer.spot("1").click()
    expect(golfer.spoken.locator("p").last).to_have_text("Nothing plays: say ready.")
    expect(golfer.message).to_contain_text("Nothing plays: say ready.")

    # To become away in earnest takes three whole clocks.
    away = snapshot(ana, match)
    away["players"][0]["away"] = True
    golfer.tolerate("ERR_FAILED")
    golfer.intercept("**/events", lambda route: route.abort())
    golfer.intercept(f"**/api/v1/matches/{match['id']}", lambda route: route.fulfill(json=away))
    golfer.reload()
    expect(golfer.message).to_contain_text("You were away. Nothing plays: say ready.")


def test_rivals_do_not_overlap_on_a_phone_held_sideways(device, course, ana):
    match = start_match(ana, Member(course, widest_name()), bots=["regular", "novice"])
    golfer = device(ana, **SIDEWAYS_PHONE).open(f"#/matches/{match['id']}")
    expect(rival_of(golfer)).to_have_count(3)
    assert overflows_of(golfer) == []
    expect(golfer.button("Ready")).to_be_in_viewport(ratio=0.99)
