"""Safari's engine, as Debian builds it for GTK, driven by its own WebDriver."""

import os
import shutil
import subprocess

import pytest
from selenium.webdriver import ActionChains, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import text_to_be_present_in_element
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.deals import CLEAR
from tests.web.golfer import PATIENCE_MS

pytestmark = pytest.mark.exhaustive

PATIENCE = PATIENCE_MS / 1000


@pytest.fixture
def display():
    """WebKitGTK has no headless mode. Xvfb takes a free display, and prints its number."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("WebKitWebDriver and Xvfb are not both on PATH")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@pytest.fixture
def webkit(display, tmp_path):
    environment = {"DISPLAY": display, "HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    service = WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
    with WebKitGTK(WebKitGTKOptions(), service) as browser:
        browser.implicitly_wait(PATIENCE)
        yield browser


def test_a_whole_hole_is_played_in_webkit_by_mouse_and_keyboard(webkit, course):
    def sees(selector, text):
        shown = text_to_be_present_in_element((By.CSS_SELECTOR, selector), text)
        WebDriverWait(webkit, PATIENCE).until(shown, text)

    webkit.get(course.url)
    sees("h1", "Hole No. 12")
    for move in CLEAR[:6]:
        spot = ".stock" if move == "D" else f"[aria-label^='Column {move}']"
        webkit.find_element(By.CSS_SELECTOR, spot).click()
    webkit.refresh()
    sees(".stock", "Stock 14")
    ActionChains(webkit).send_keys(CLEAR[6:].lower()).perform()
    sees(".banner", "A perfect hole!")
    sees(".banner", "Rank")

    # Safari clears a site's storage after a week away, and leaves the server's cookies.
    webkit.execute_script("localStorage.clear()")
    webkit.refresh()
    webkit.find_element(By.LINK_TEXT, "Boards").click()
    sees("tr.own", "0")
