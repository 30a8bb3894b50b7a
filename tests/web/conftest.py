import json

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.course import open_course
from tests.web.golfer import CHROMIUM, CHROMIUM_FLAGS, DESKTOP, PATIENCE_MS, Golfer

expect.set_options(timeout=PATIENCE_MS)


# Not for the whole session: while Playwright's event loop runs, Django refuses database calls.
@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="package")
def course(browser, tmp_path_factory):
    with open_course(tmp_path_factory.mktemp("course")) as server:
        yield server


@pytest.fixture
def device(browser, course):
    """`device()` is a new browser; `device(member)` is one where that player is signed in.
    It skips the first hole's lessons, unless it is a `newcomer`.

    A test fails if any of its devices logged an error that it did not ask to be tolerated.
    """
    golfers = []

    def new_device(member=None, server=course, newcomer=False, **options):
        stored = [{"name": "golf:session", "value": json.dumps(member.session)}] if member else []
        if not newcomer:
            stored.append({"name": "golf:lessons", "value": '["play", "turn", "score"]'})
        state = {"cookies": [], "origins": [{"origin": server.url, "localStorage": stored}]}
        # A service worker would hide requests from the tests that intercept them.
        usual = {"reduced_motion": "reduce", "storage_state": state, "service_workers": "block"}
        options = DESKTOP | usual | options
        golfers.append(Golfer(browser.new_context(**options).new_page(), server))
        return golfers[-1]

    yield new_device
    errors = [error for golfer in golfers for error in golfer.unexpected_errors()]
    for golfer in golfers:
        golfer.page.context.close()
    assert errors == []


@pytest.fixture
def golfer(device):
    """A first-time visitor on today's hole."""
    return device().open()
