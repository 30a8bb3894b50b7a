"""The range and the lessons."""

import re

import pytest
from playwright.sync_api import expect

from golf.engine import RULE_SETS, STANDARD, View
from golf.engine.endings import cards_of
from golf.engine.puzzles import puzzle_at
from golf.engine.themes import Theme
from tests.support.deals import line_for
from tests.support.server import Server
from tests.web.golfer import ANALYSIS_MS, PHONE, spoken
from tests.web.screens import faults_of

pytestmark = pytest.mark.exhaustive

THEMES = "import(new URL('range/themes.js', document.querySelector('script[type=module]').src))"


@pytest.fixture(scope="module")
def course(browser, tmp_path_factory):
    """A new site, whose schedule makes the stock."""
    with Server(tmp_path_factory.mktemp("range"), GOLF_PUZZLES_AHEAD=2) as server:
        yield server


def on_show(golfer, query=""):
    """The engine's view of the puzzle that the player has been shown."""
    expect(golfer.button("Undo")).to_be_visible(timeout=ANALYSIS_MS)
    shown = golfer.api.get(f"/puzzles/next{query}")
    columns = tuple(map(tuple, shown["columns"]))
    view = View(RULE_SETS[shown["rules"]], columns, shown["waste"], "".join(shown["unseen"]))
    expect(golfer.waste).to_have_accessible_name(f"Waste: {spoken(view.waste)}")
    return view


def test_a_newcomer_plays_a_session_by_keyboard(device):
    golfer = device().open("#/modes")
    golfer.tolerate("503")  # The page waits for the stock.
    golfer.link("Play: The range").click()
    for number in range(1, 6):
        expect(golfer.figure("Today")).to_have_text(f"{number} of 5", timeout=ANALYSIS_MS)
        view = on_show(golfer)
        best = puzzle_at(view).best_moves
        if number == 2:
            golfer.type(("" if best else view.legal_moves[0]) + "d")
            expect(golfer.message).to_contain_text(re.compile(r"That gives away [\d.]+ strokes?\."))
            expect(golfer.page.locator(".order")).to_have_count(len(best))
            said = ", ".join(map(spoken, cards_of(view, best))) or "turn the stock at once"
            expect(golfer.spoken).to_contain_text(said)
            assert faults_of(golfer) == []
        else:
            golfer.type(best + "dd")
            expect(golfer.message).to_contain_text("Right!")
        golfer.page.wait_for_timeout(600)  # A new button ignores the key that led to it.
        golfer.type("n")
    expect(golfer.page.get_by_role("heading", name="4 of 5 right")).to_be_visible()
    golfer.link("More puzzles").click()
    expect(golfer.figure("Today")).to_have_text("6", timeout=ANALYSIS_MS)


def test_an_answer_that_was_lost_is_sent_again_and_counts_once(device):
    golfer = device(**PHONE).open("#/range")
    golfer.tolerate("ERR_FAILED")
    for move in puzzle_at(on_show(golfer)).best_moves:
        golfer.spot(move).tap()
    golfer.intercept("**/answers", lambda route: route.fetch() and route.abort(), times=1)
    golfer.stock.tap()
    expect(golfer.message).to_contain_text("That could not be marked.")
    golfer.stock.tap()
    expect(golfer.message).to_contain_text("Right!")
    assert golfer.api.get("/me/training")["today"] == 1
    assert faults_of(golfer) == []


def test_a_mistake_leads_to_its_puzzle_and_to_a_named_weakness(device):
    golfer = device().open("#/stats")
    game = golfer.api.post("/daily/today/games")
    golfer.api.post(f"/games/{game['id']}/score", moves=line_for(game))
    address = f"#/range?game={game['id']}"
    golfer.open(f"#/games/{game['id']}")
    from_page = golfer.link("Try a mistake as a puzzle")
    expect(from_page).to_have_attribute("href", address, timeout=ANALYSIS_MS)
    golfer.open("#/play/daily").link("Practise it").click()
    expect(golfer.page.get_by_text("From one of your games")).to_be_visible()
    view = on_show(golfer, f"?game={game['id']}")
    best = puzzle_at(view, rival="").best_moves
    golfer.type("d")
    golfer.button("Watch it").click()
    expect(golfer.page.locator(".card.in-column")).to_have_count(sum(view.heights) - len(best))

    golfer.open("#/stats")
    expect(golfer.page.get_by_text("It costs you most")).to_be_visible()
    weakest = golfer.api.get("/me/training")["weakest"]
    expect(golfer.link("Practise it")).to_have_attribute("href", f"#/range?theme={weakest}")


def test_the_lessons_teach_the_rules_and_then_what_the_engine_would_play(device):
    golfer = device(**PHONE).open("#/help")
    lessons = golfer.page.evaluate(f"{THEMES}.then((module) => module.THEMES)")
    assert list(lessons) == list(Theme)
    golfer.link("Learn by playing").tap()
    golfer.spot("4").tap()
    expect(golfer.message).to_contain_text("does not play")
    golfer.type("222d44d66")
    expect(golfer.message).to_contain_text("Cleared!")
    for theme, lesson in lessons.items():
        golfer.page.wait_for_timeout(600)
        golfer.button("Next lesson").tap()
        expect(golfer.message).to_have_text(lesson["idea"])
        columns = tuple(tuple(column.split()) for column in lesson["columns"].split("/"))
        view = View(STANDARD, columns, lesson["waste"], lesson["unseen"])
        puzzle = puzzle_at(view)
        assert (puzzle.theme, puzzle.best_moves) == (theme, lesson["best"])
        golfer.type(("" if puzzle.best_moves else view.legal_moves[0]) + "d")
        expect(golfer.message).to_contain_text("Not quite.")
        golfer.type("n" + puzzle.best_moves + "d")
        expect(golfer.message).to_contain_text("Right!")
    expect(golfer.button("On to the range")).to_be_visible()
    assert faults_of(golfer) == []
    assert golfer.page.evaluate("localStorage.getItem('golf:session')") is None
