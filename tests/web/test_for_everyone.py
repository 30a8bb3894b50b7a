import pytest
from playwright.sync_api import expect

from tests.support.deals import CLEAR, line_for
from tests.web.course import Member, widest_name
from tests.web.golfer import DESKTOP, PHONE
from tests.web.screens import faults_of

pytestmark = pytest.mark.exhaustive

OVERFLOW = """() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return [scrollWidth - visualViewport.width, scrollHeight - visualViewport.height];
}"""


@pytest.mark.parametrize(("width", "height"), [(320, 568), (568, 320), (768, 1024), (1280, 620)])
def test_the_whole_table_fits_the_screen(device, width, height):
    golfer = device(**PHONE | {"viewport": {"width": width, "height": height}}).open()
    assert golfer.page.evaluate(OVERFLOW) == [0, 0]
    for part in [*golfer.page.locator(".spot").all(), golfer.message, golfer.button("Undo")]:
        expect(part).to_be_in_viewport(ratio=0.99)
    assert golfer.spot("1").bounding_box()["width"] >= 40


def test_the_focus_passes_on_from_a_button_that_goes_away(device):
    golfer = device().open("#/play/round_standard")
    golfer.button("Hint").focus()
    golfer.type(line_for(golfer.api.latest("round_standard")))
    expect(golfer.button("Result")).to_be_focused()
    golfer.type("u")
    expect(golfer.button("Undo")).to_be_focused()


def test_the_cards_stay_put_when_the_connection_drops(device):
    golfer = device(**PHONE).open("#/new/easy")
    golfer.tolerate("ERR_INTERNET_DISCONNECTED")
    before = golfer.stock.bounding_box()
    golfer.page.context.set_offline(True)
    golfer.type("d")
    expect(golfer.page.locator(".connection")).to_have_text("Offline")
    assert golfer.stock.bounding_box() == before


def test_quick_taps_do_not_zoom_but_pinching_is_allowed(device):
    golfer = device(**PHONE).open()
    for part in golfer.stock, golfer.spot("1"), golfer.button("Undo"), golfer.message:
        expect(part).to_have_css("touch-action", "manipulation")
    viewport = golfer.page.locator("meta[name=viewport]")
    expect(viewport).to_have_attribute("content", "width=device-width, initial-scale=1")


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_cards_move_only_for_those_who_allow_it(device, motion, moves):
    golfer = device(reduced_motion=motion).open()
    running = golfer.page.evaluate(
        """() => {
            document.querySelector(".spot.stock").click();
            return document.getAnimations().length;
        }"""
    )
    assert bool(running) == moves


def test_dark_mode_follows_the_device(golfer):
    def brightness():
        colour = golfer.page.locator(".top").evaluate(
            "top => getComputedStyle(top).backgroundColor"
        )
        return max(map(int, colour.removeprefix("rgb(").removesuffix(")").split(",")))

    assert brightness() > 200
    golfer.page.emulate_media(color_scheme="dark")
    assert brightness() < 60


@pytest.mark.parametrize(("screen", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_no_screen_has_a_serious_accessibility_finding_or_scrolls_sideways(
    device, course, screen, scheme
):
    member = Member(course, widest_name())
    club = member.post("/clubs", name="W" * 40)
    game = member.post("/games", mode="easy")
    member.post(f"/games/{game['id']}/score", moves=line_for(game))
    golfer, findings = device(member, color_scheme=scheme, **screen), {}

    def check(name):
        findings[name] = faults_of(golfer)

    golfer.open().type("1")
    check("table")
    golfer.type(CLEAR)
    expect(golfer.link("Leaderboard")).to_be_visible()
    check("banner")
    for route in [
        *("modes", "play/medal", "play/round_standard", "archive", "boards/easy", "stats", "help"),
        *(f"games/{game['id']}", "clubs", f"clubs/{club['id']}", f"join/{club['invite_code']}"),
        f"clubs/{club['id']}/members",
        *(f"players/{member.session['player']['id']}", "nowhere", "account"),
    ]:
        golfer.open(f"#/{route}")
        check(route)
    golfer.button("Sign out").click()
    expect(golfer.button("Sign in")).to_be_visible()
    check("signed out")
    assert {name: found for name, found in findings.items() if found} == {}
