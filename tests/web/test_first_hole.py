import pytest
from playwright.sync_api import expect

from tests.support.deals import CLEAR
from tests.web.golfer import PHONE

pytestmark = pytest.mark.exhaustive


def test_a_newcomer_is_shown_the_play_the_turn_and_the_score_once(device):
    golfer = device(newcomer=True, **PHONE).open()
    expect(golfer.message).to_contain_text("Tap a ringed card")
    expect(golfer.page.locator(".marked.in-column.playable")).to_have_count(1)
    assert golfer.accessibility_findings() == []
    golfer.spot(CLEAR[0]).tap()
    expect(golfer.message).to_contain_text("tap the stock")
    expect(golfer.page.locator(".marked.in-stock")).to_have_count(1)
    golfer.stock.tap()
    expect(golfer.message).to_contain_text("Each card left in the columns is a stroke")
    expect(golfer.spoken).to_contain_text("par is 5")
    golfer.spot(CLEAR[2]).tap()
    expect(golfer.message).to_have_text("2 more would make a run of 3.")
    golfer.type("uuu")
    golfer.reload()
    expect(golfer.message).to_contain_text("Play one rank up or down.")
