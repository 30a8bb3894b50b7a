"""What belongs together is in sight together, and nothing overlaps, on small screens too."""

import pytest
from playwright.sync_api import expect

from golf import engine
from tests.support.deals import CLEAR, line_for, played_out
from tests.web.course import PAST_DEAL, PAST_SOLUTION, Member, widest_name
from tests.web.golfer import PHONE
from tests.web.screens import overflows_of

pytestmark = pytest.mark.exhaustive

SCREENS = [(320, 568), (568, 320), (390, 844), (1280, 620), (1280, 800)]


def screen(width, height):
    return PHONE | {"viewport": {"width": width, "height": height}}


@pytest.fixture
def round_player(course):
    """A player whose round has eight holes handed in, for a total of three digits."""
    member = Member(course)
    member.begin_round("round_around_the_corner", holes_played=8)
    return member


@pytest.mark.parametrize(("width", "height"), SCREENS)
def test_a_replays_chart_cards_and_buttons_share_the_first_screen(device, course, width, height):
    member = Member(course, widest_name())
    line = played_out(PAST_DEAL, line=PAST_SOLUTION.moves[:12])
    game = member.finish(line, "/games", mode="practice", deal=engine.write_board(PAST_DEAL))
    golfer = device(**screen(width, height))
    past = member.get("/daily")["results"][0]["date"]
    for route in f"games/{game['id']}", f"solutions/daily/{past}":
        golfer.open(f"#/{route}")
        for part in golfer.page.locator(".replay > *, .spot").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        start = golfer.stock.bounding_box()
        for _ in line:
            golfer.page.keyboard.press("ArrowRight")
            assert golfer.stock.bounding_box() == start


def test_the_end_of_a_round_is_legible_and_its_buttons_stay_in_sight(device, round_player):
    golfer = device(round_player, **PHONE)
    golfer.intercept("**/review", lambda route: route.fulfill(json={"best_strokes": -12}))
    golfer.open("#/play/round_around_the_corner")
    golfer.type(line_for(round_player.latest("round_around_the_corner")))

    def in_sight_on_every_screen(label):
        for width, height in SCREENS:
            golfer.page.set_viewport_size({"width": width, "height": height})
            button = golfer.banner.get_by_role("button", name=label)
            expect(button).to_be_in_viewport(ratio=0.99)
        golfer.page.set_viewport_size(PHONE["viewport"])

    in_sight_on_every_screen("Finish round")
    golfer.type("n")
    expect(golfer.banner.get_by_role("row", name="Best")).to_contain_text("108")
    in_sight_on_every_screen("New round")

    overflowing = "cells => cells.filter(cell => cell.scrollWidth > cell.clientWidth).length"
    assert golfer.banner.locator("th, td").evaluate_all(overflowing) == 0


@pytest.mark.parametrize(("width", "height"), [(320, 568), (390, 844)])
def test_a_long_hint_covers_neither_the_stocks_count_nor_the_king_rule(device, width, height):
    golfer = device(**screen(width, height)).open()
    hint = {"move": "D", "reason": "Turn the stock. " * 7}
    golfer.intercept("**/hint", lambda route: route.fulfill(json=hint))
    golfer.type("h")
    expect(golfer.message).to_contain_text("Turn the stock. Turn")
    remark = golfer.page.locator(".remark").bounding_box()
    assert remark["y"] + remark["height"] <= golfer.page.locator(".tally").bounding_box()["y"]
    assert golfer.page.locator(".remark").evaluate("box => box.scrollHeight <= box.clientHeight")
    ring_bottom = golfer.page.locator(".marked .back").evaluate(
        """back => {
            const { outlineWidth, outlineOffset } = getComputedStyle(back);
            const { bottom, height } = back.getBoundingClientRect();
            const reach = parseFloat(outlineWidth) + parseFloat(outlineOffset);
            return bottom + reach * height / back.offsetHeight;
        }"""
    )
    # The label's box has a few pixels of leading above its letters.
    assert ring_bottom <= golfer.stock.locator(".tag").bounding_box()["y"] + 4


def test_a_recent_holes_score_stays_beside_a_long_name(device, round_player):
    golfer = device(round_player, **PHONE).open("#/stats")
    name, score = golfer.unfold("Recent holes").locator("li").first.locator("> *").all()
    assert score.bounding_box()["x"] >= name.bounding_box()["x"] + name.bounding_box()["width"]


def test_a_wide_name_fits_a_phone_in_a_greeting_and_in_a_clubs_invitation(device, course):
    ana = Member(course, widest_name())
    club = Member(course, widest_name()).post("/clubs", name="W" * 40)
    golfer = device(**PHONE)
    golfer.sign_in(ana.name)
    expect(golfer.notice).to_contain_text(ana.name)
    expect(golfer.notice).to_be_in_viewport(ratio=0.99)
    assert overflows_of(golfer) == []
    golfer.open(f"#/join/{club['invite_code']}")
    expect(golfer.page.get_by_role("main")).to_contain_text(ana.name)
    assert overflows_of(golfer) == []


def test_a_leaders_long_name_does_not_widen_the_panels_beside_the_table(device, course):
    golfer = device()

    def with_a_long_name(route):
        board = route.fetch().json()
        board["results"][0]["player"]["username"] = "W" * 24
        route.fulfill(json=board)

    golfer.intercept("**/leaderboards/daily?*", with_a_long_name)
    golfer.open().type(CLEAR)
    expect(golfer.page.locator(".leaders")).to_contain_text("W" * 24)
    assert golfer.page.locator(".side").evaluate("side => side.scrollWidth - side.clientWidth") == 0


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_current_tab_stands_out(device, scheme):
    golfer = device(color_scheme=scheme).open("#/archive")

    def brightness(name):
        return golfer.link(name).evaluate(
            "tab => Math.min(...getComputedStyle(tab).backgroundColor.match(/[\\d.]+/g))"
        )

    assert brightness("Daily holes") - brightness("Medals") > 150
