import pytest
from playwright.sync_api import expect

from golf import engine
from tests.support.deals import played_out
from tests.web.course import MEDAL_DEAL, MEDAL_SOLUTION, Member, unique_name

pytestmark = pytest.mark.exhaustive

DOUBLE_TAP_MS = 450


def after(line):
    return engine.replay(MEDAL_DEAL, engine.STANDARD, line)


@pytest.fixture
def entrant(device, course):
    """A full account that has teed off, in a browser whose clock the test can wind on."""
    golfer = device(Member(course, unique_name()))
    golfer.page.clock.install()
    golfer.open("#/play/medal").button("Tee off").click()
    golfer.sees(after(""))
    return golfer


def play(golfer, line, start=0):
    for length in range(start + 1, len(line) + 1):
        if line[length - 1] == "D":
            golfer.page.clock.fast_forward(DOUBLE_TAP_MS)
        golfer.type(line[length - 1])
        if line[length - 1] == "D":
            golfer.sees(after(line[:length]))


def test_a_guest_is_told_of_their_own_stock_and_tees_off(device):
    golfer = device().open("#/play/medal")
    expect(golfer.page.get_by_text("the stock shuffled just for you")).to_be_visible()
    assert golfer.api.get("/me/games?mode=medal")["results"] == []
    golfer.button("Tee off").click()
    golfer.sees(after(""))


def test_the_medal_is_played_once_and_ranked_on_its_own_board(entrant):
    play(entrant, MEDAL_SOLUTION.moves)
    expect(entrant.banner).to_contain_class("triumph")
    expect(entrant.day).to_contain_text("1-day streak")
    assert entrant.api.latest("medal")["result"]["score"] == MEDAL_SOLUTION.best_score
    entrant.link("Leaderboard").click()
    expect(entrant.page.locator("tr.own")).to_contain_text(entrant.api.name)
    entrant.open("#/new/medal")
    entrant.button("Play the hole").click()
    expect(entrant.link("Open: The Medal")).to_be_visible()


def test_there_are_no_hints_and_no_undo_past_a_turned_card(entrant):
    line = next("D" * n for n in range(1, 17) if len(after("D" * n).legal_moves) > 1)
    play(entrant, line + after(line).legal_moves[0])
    entrant.type("uu")
    expect(entrant.message).to_have_text("In the Medal, a turned card stays turned.")
    entrant.sees(after(line))
    entrant.type("h")
    expect(entrant.message).to_have_text("There are no hints in the Medal.")
    expect(entrant.button("Hint")).to_be_hidden()


def test_a_double_tap_turns_one_card_even_if_the_server_answers_between_the_taps(entrant):
    entrant.page.clock.pause_at(entrant.page.evaluate("Date.now() / 1000") + 60)
    entrant.stock.click()
    entrant.sees(after("D"))
    entrant.stock.click()
    entrant.sees(after("D"))
    assert entrant.api.latest("medal")["moves"] == "D"


def test_a_turn_whose_answer_is_lost_resumes_the_same_attempt(entrant):
    entrant.tolerate("ERR_FAILED")
    entrant.intercept("**/moves", lambda route: (route.fetch(), route.abort()))
    entrant.type("d")
    expect(entrant.message).to_contain_text("Waiting for a connection")
    entrant.page.clock.fast_forward(DOUBLE_TAP_MS)
    entrant.type("d")
    entrant.page.unroute_all(behavior="wait")
    entrant.reload()
    entrant.sees(after("D"))
    assert entrant.api.latest("medal")["moves"] == "D"


def test_a_finished_line_that_was_never_submitted_is_sent_by_any_device(device, course):
    member, line = Member(course, unique_name()), played_out(MEDAL_DEAL)
    game = member.post("/medal/today/games")
    for length in range(1, len(line) + 1):
        member.request("PUT", f"/games/{game['id']}/moves", moves=line[:length])
    golfer = device(member).open("#/help")
    golfer.until(lambda: member.latest("medal")["status"] == "finished", "the score")
    assert member.latest("medal")["moves"] == line
