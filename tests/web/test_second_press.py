"""No control appears or moves under a press and takes the next one."""

import pytest
from playwright.sync_api import expect

from tests.support.deals import CLEAR, line_for
from tests.web.course import Member, unique_name
from tests.web.golfer import PHONE

pytestmark = pytest.mark.exhaustive

SETTLING_MS = 600


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stop_the_clock(golfer):
    """However slow the machine is, the next press then comes at once."""
    golfer.page.clock.pause_at(golfer.page.evaluate("Date.now() / 1000") + 60)


@pytest.mark.parametrize("pointer", ["mouse", "finger"])
def test_pressing_tee_off_twice_does_not_turn_the_medals_stock(device, course, pointer):
    member = Member(course, unique_name())
    golfer = device(member, **PHONE if pointer == "finger" else {})
    press = golfer.page.touchscreen.tap if pointer == "finger" else golfer.page.mouse.click
    golfer.page.clock.install()
    golfer.open("#/play/medal")
    point = centre(golfer.button("Tee off"))
    stop_the_clock(golfer)
    press(*point)
    expect(golfer.stock).to_be_visible()
    # Whether the stock lies under the button depends on the screen, so here it is put there.
    golfer.stock.evaluate(
        """(stock, [x, y]) => {
            const { left, top } = stock.getBoundingClientRect();
            stock.style.translate = `${x - left - 30}px ${y - top - 30}px`;
            stock.closest(".board").style.zIndex = 9;
        }""",
        point,
    )
    press(*point)
    expect(golfer.stock).to_contain_text("Stock 16")
    golfer.page.clock.run_for(SETTLING_MS)
    press(*point)
    golfer.saved("D", "medal")


@pytest.mark.parametrize("key", ["n", "Enter"])
def test_going_on_twice_from_the_last_hole_keeps_the_final_scorecard(device, course, key):
    member = Member(course)
    member.begin_round("round_standard", holes_played=8)
    golfer = device(member)
    golfer.page.clock.install()
    golfer.open("#/play/round_standard").type(line_for(member.latest("round_standard")))
    expect(golfer.button("Finish round")).to_be_visible()
    golfer.button("Finish round").focus()
    stop_the_clock(golfer)
    golfer.page.keyboard.press(key)
    expect(golfer.button("New round")).to_be_visible()
    golfer.button("New round").focus()
    golfer.page.keyboard.press(key)
    expect(golfer.figure("Rank")).to_be_visible()
    assert len(member.get("/me/rounds")["results"]) == 1
    golfer.page.clock.run_for(SETTLING_MS)
    golfer.page.keyboard.press(key)
    expect(golfer.title).to_have_text("Hole 1 of 9")


@pytest.mark.parametrize("screen", [PHONE, {}], ids=["phone", "desktop"])
def test_the_banners_buttons_stay_where_they_are_when_the_rank_arrives(device, screen):
    golfer, held = device(**screen).open(), []
    golfer.intercept("**/score", lambda route: held.append(route))
    golfer.type(CLEAR)
    expect(golfer.banner).to_be_visible()
    controls = golfer.button("Share"), golfer.button("Play the Medal"), golfer.link("Leaderboard")
    before = [control.bounding_box() for control in controls]
    golfer.until(lambda: held, "the score")
    held[0].continue_()
    expect(golfer.figure("Rank")).to_be_visible()
    assert [control.bounding_box() for control in controls] == before
