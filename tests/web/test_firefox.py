"""The system's own Firefox, driven by Mozilla's Marionette client."""

import shutil

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

from tests.support.deals import CLEAR
from tests.support.waiting import free_port
from tests.web.golfer import PATIENCE_MS

pytestmark = pytest.mark.exhaustive

PATIENCE = PATIENCE_MS / 1000


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("firefox is not on PATH")
    browser = Marionette(
        bin=program,
        port=free_port(),
        headless=True,
        workspace=str(tmp_path),
        gecko_log=str(tmp_path / "firefox.log"),
    )
    try:
        browser.start_session()
        browser.timeout.implicit = PATIENCE
        yield browser
    finally:
        browser.cleanup()


def test_a_whole_hole_is_played_in_firefox_by_mouse_and_keyboard(firefox, course):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def sees(selector, text):
        Wait(firefox, timeout=PATIENCE).until(lambda _: text in find(selector).text, message=text)

    firefox.navigate(course.url)
    sees("h1", "Hole No. 12")
    for move in CLEAR[:6]:
        find(".stock" if move == "D" else f"[aria-label^='Column {move}']").click()
    firefox.refresh()
    sees(".stock", "Stock 14")
    firefox.actions.sequence("key", "keyboard").send_keys(CLEAR[6:].lower()).perform()
    sees(".banner", "A perfect hole!")
    sees(".banner", "Rank")
    firefox.find_element(By.LINK_TEXT, "Leaderboard").click()
    sees("tr.own", "0")
