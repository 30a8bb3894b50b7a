import pytest
from playwright.sync_api import expect

from tests.web.course import Member

pytestmark = pytest.mark.exhaustive


def test_the_chooser_names_the_rules_of_the_game_that_it_would_resume(device, course):
    member = Member(course)
    member.post("/games", mode="practice", rules="around_the_corner", shuffle="plain")
    tile = device(member).open("#/modes").page.locator(".tile", has_text="Never ranked")
    expect(tile).to_contain_text("Your unfinished game: Around the corner. A new one: Standard.")


def test_the_practice_form_has_an_example_that_plays_and_asks_for_what_its_errors_do(device):
    golfer = device().open("#/modes")
    golfer.tolerate("400")
    golfer.page.get_by_text("Practise a deal that you bring").click()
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
