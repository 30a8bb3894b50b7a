import pytest
from playwright.sync_api import expect

from tests.web.course import Member
from tests.web.golfer import PHONE

pytestmark = pytest.mark.exhaustive


def test_the_chooser_names_the_rules_of_the_game_that_it_would_resume(device, course):
    member = Member(course)
    member.post("/games", mode="practice", rules="around_the_corner", shuffle="plain")
    way = device(member).open("#/modes").link("Resume: Practice")
    expect(way).to_contain_text("Around the corner")


def test_every_way_to_play_is_on_a_phones_first_screen(device):
    golfer = device(**PHONE | {"viewport": {"width": 390, "height": 700}}).open("#/modes")
    ways = golfer.page.locator(".way").all()
    assert len(ways) >= 7
    for part in *ways, golfer.page.get_by_text("Options"):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(golfer.link("Play: Hard")).to_contain_text("Queen plays on a King")


def test_the_practice_form_has_an_example_that_plays_and_asks_for_what_its_errors_do(device):
    golfer = device().open("#/modes")
    golfer.tolerate("400")
    golfer.unfold("Options")
    golfer.button("Fill in the example").click()
    text = golfer.field("Board text")
    example = text.input_value()
    text.fill(example.replace("Foundations: JC\n", ""))
    golfer.button("Play this deal").click()
    for note in ".quiet", ".problem":
        expect(golfer.page.locator(f"form .field {note}")).to_contain_text("Foundations:")
    text.fill(example)
    golfer.button("Play this deal").click()
    expect(golfer.waste).to_have_accessible_name("Waste: Jack of clubs")
