"""The admin in Chromium, on the real server."""

import pytest
from playwright.sync_api import expect, sync_playwright

from golf import engine
from golf.engine.cards import card_label
from tests.factories import PASSWORD
from tests.support.deals import BOARD_TEXT, DEAL
from tests.support.server import Server
from tests.web.golfer import CHROMIUM, CHROMIUM_FLAGS, PATIENCE_MS

pytestmark = pytest.mark.exhaustive


@pytest.fixture
def page(tmp_path):
    if not CHROMIUM:
        pytest.skip("chromium is not on PATH")
    server, errors = Server(tmp_path, "web"), []
    server.manage("migrate")
    server.shell(f"Player.objects.create_superuser('greenkeeper', {PASSWORD!r})")
    with server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)
        page = browser.new_page(base_url=server.url)
        page.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("response", lambda sent: sent.status >= 400 and errors.append(sent.url))
        yield page
    assert errors == []


def test_an_operator_pastes_a_deal_and_steps_through_its_solution(page):
    page.goto("/admin/")
    page.get_by_label("Username").fill("greenkeeper")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.set_viewport_size({"width": 375, "height": 800})
    expect(page.get_by_role("link", name="History", exact=True)).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 1280, "height": 720})
    page.get_by_role("link", name="Holes", exact=True).click()
    expect(page.locator(".day")).to_have_count(35)
    day = page.locator(".day").last.get_attribute("id")
    page.get_by_role("link", name="Paste a deal").click()
    page.get_by_label("Day", exact=True).fill(day.removeprefix("day-"))
    page.get_by_label("Board text").fill(BOARD_TEXT)
    page.get_by_role("button", name="Paste a deal").dblclick()
    expect(page.locator(".messagelist li")).to_have_class("success")
    page.locator(f"#{day} .slot.coming").click()
    expect(page.locator(".step.current")).to_have_count(1)
    line = page.locator(".line").inner_text()

    def shows(moves):
        position = engine.replay(DEAL, engine.STANDARD, line[:moves])
        cards = [*(card for column in position.columns for card in column), position.waste]
        labels = [card_label(card) for card in (*cards, *position.stock)]
        expect(page.locator(".card:not(.gone)")).to_have_text(labels)

    shows(0)
    for moves in (1, 2, 3):
        page.get_by_role("button", name="Next").click()
        shows(moves)
    page.keyboard.press("ArrowLeft")
    shows(2)
    page.locator(".step").nth(20).click()
    shows(20)
    expect(page.locator("output")).to_contain_text(f"Move 20 of {len(line)}")
    page.get_by_label("Moves made").press("End")
    page.get_by_role("button", name="Next").click()
    shows(len(line))
    page.get_by_label("Moves made").press("Home")
    shows(0)
