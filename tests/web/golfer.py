"""Someone at a browser."""

import json
import shutil

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.waiting import wait_for
from tests.web.course import PASSWORD, Member

# The headless shell draws no tabs or toolbars, and so takes under half the CPU of the browser.
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 30_000
# Analysis runs at low priority, behind whatever other tests have queued.
ANALYSIS_MS = 180_000


class Golfer:
    def __init__(self, page, server):
        self.page, self.server = page, server
        self.errors, self.expected_errors = [], []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.banner = page.get_by_role("region", name="Result")
        self.day = page.get_by_role("region", name="Your day")
        self.message = page.locator(".message")
        self.spoken = page.get_by_role("log")
        self.notice = page.locator("#notice")
        self.title = page.get_by_role("heading", level=1)
        self.stock = page.locator(".spot.stock")
        self.waste = page.locator(".spot.waste")

    def open(self, route=""):
        """Go to a route, and wait until its page has replaced the one before."""
        self.page.evaluate("document.querySelector('main > *')?.classList.add('old')")
        address = f"{self.server.url}/{route}"
        if self.page.url == address:
            self.page.reload()
        else:
            self.page.goto(address)
        expect(self.page.locator("main > :not(.old) h1")).to_be_visible()
        return self

    def reload(self):
        self.page.reload()
        expect(self.title).to_be_visible()

    @property
    def api(self):
        stored = self.page.evaluate("localStorage.getItem('golf:session')")
        return Member(self.server, session=json.loads(stored))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def figure(self, label):
        return self.page.locator(f".figures div:has(dt:text-is('{label}')) dd")

    def unfold(self, title):
        """Open something that is one tap away, and return it."""
        summary = self.page.locator(f"summary:text-is('{title}')")
        summary.click()
        return summary.locator("..")

    def spot(self, move):
        return self.stock if move == "D" else self.page.locator(".column").nth(int(move) - 1)

    def type(self, keys):
        self.page.keyboard.type(keys.lower())

    def confirm(self, label):
        self.page.get_by_role("dialog").get_by_role("button", name=label).click()

    def sign_in(self, name, password=PASSWORD, page="#/account"):
        self.open(page)
        self.field("Name").fill(name)
        self.field("Password").fill(password)
        self.button("Sign in").click()

    def until(self, condition, what):
        """Poll, while letting Playwright run the page's event handlers and routes."""
        return wait_for(lambda: self.page.wait_for_timeout(1) or condition(), what)

    def intercept(self, pattern, handler, **options):
        """Route requests to `handler`. An open page takes a moment to obey, so wait for that."""
        self.page.route(pattern, handler, **options)
        if self.page.url.startswith(self.server.url):
            self.page.route("**/healthz", lambda route: route.fulfill(status=204), times=1)
            probe = "fetch('/healthz').then(({ status }) => status === 204)"
            self.until(lambda: self.page.evaluate(probe), "the page's requests to be intercepted")

    def saved(self, moves, mode="daily"):
        """Moves wait to be saved until the page is left, so it is told that it has been."""
        api = self.api
        self.page.evaluate("dispatchEvent(new Event('pagehide'))")
        self.until(lambda: api.latest(mode)["moves"] == moves, f"the server to hold {moves!r}")

    def sees(self, position):
        """The table shows this position of the engine's."""
        expect(self.stock).to_contain_text(f"Stock {position.stock_left}")
        expect(self.waste).to_have_accessible_name(f"Waste: {spoken(position.waste)}")
        expect(self.page.locator(".card.in-column")).to_have_count(position.cards_left)

    def tolerate(self, *fragments):
        """Chromium logs every failed request as an error, also those that a test brings about."""
        self.expected_errors += fragments

    def unexpected_errors(self):
        return [e for e in self.errors if not any(part in e for part in self.expected_errors)]

    def accessibility_findings(self):
        violations = Axe().run(self.page).response["violations"]
        return [
            (violation["id"], [node["html"] for node in violation["nodes"]])
            for violation in violations
            if violation["impact"] in ("serious", "critical")
        ]


def spoken(card):
    rank = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}.get(card[0], card[0])
    suit = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}[card[1]]
    return f"{rank} of {suit}"
