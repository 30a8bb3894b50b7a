"""Sound, vibration and the table's options."""

import pytest
from playwright.sync_api import expect

from tests.support.deals import CLEAR
from tests.web.golfer import PHONE

pytestmark = pytest.mark.exhaustive

LISTEN = """
    window.notes = [];
    window.buzzes = [];
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
        notes.push(this.frequency.value);
        start.call(this, when);
    };
    navigator.vibrate = (pattern) => buzzes.push(pattern[0]);
"""


def switch(golfer, name):
    golfer.button("Options").click()
    golfer.page.get_by_role("switch", name=name).click()
    golfer.confirm("Done")


def test_a_run_rises_in_pitch_and_force_and_one_switch_stills_both(device):
    golfer = device(**PHONE)
    golfer.page.add_init_script(LISTEN)
    golfer.open().type("5D221")
    for sensed in "notes", "buzzes":
        first, second, third = golfer.page.evaluate(sensed)[-3:]
        assert first < second < third
    switch(golfer, "Sound and vibration")
    golfer.reload()
    golfer.type(CLEAR[5:9])
    expect(golfer.stock).to_contain_text("Stock 13")
    assert golfer.page.evaluate("[notes, buzzes]") == [[], []]


def test_the_four_colour_deck_and_the_left_handed_layout_outlast_a_reload(device):
    golfer = device(**PHONE).open()

    def looks():
        colours = "faces => new Set(faces.map((face) => getComputedStyle(face).color)).size"
        on_the_left = golfer.stock.bounding_box()["x"] < golfer.waste.bounding_box()["x"]
        return golfer.page.locator(".face").evaluate_all(colours), on_the_left

    assert looks() == (2, False)
    switch(golfer, "Four-colour deck")
    switch(golfer, "Left-handed layout")
    golfer.reload()
    assert looks() == (4, True)


@pytest.mark.parametrize(("motion", "falls"), [("no-preference", True), ("reduce", False)])
def test_a_clear_is_celebrated_and_its_confetti_respects_reduced_motion(device, motion, falls):
    golfer = device(reduced_motion=motion).open()
    golfer.type(CLEAR[:-1])
    falling = golfer.spot(CLEAR[-1]).evaluate(
        """(spot) => {
            spot.click();
            return document.querySelector(".confetti").getAnimations({ subtree: true }).length;
        }"""
    )
    assert bool(falling) == falls
    expect(golfer.banner).to_contain_class("triumph")
