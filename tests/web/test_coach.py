import pytest
from playwright.sync_api import expect

from golf import engine
from golf.engine.players import first, line_of
from tests.support.deals import line_for
from tests.web.course import MEDAL_SOLUTION, PAST_DEAL, Member, unique_name
from tests.web.golfer import ANALYSIS_MS

pytestmark = pytest.mark.exhaustive

LINE = line_of(PAST_DEAL, engine.STANDARD, first)


@pytest.fixture(scope="module")
def member(course):
    return Member(course)


@pytest.fixture(scope="module")
def game(member):
    return member.finish(LINE, "/games", mode="practice", deal=engine.write_board(PAST_DEAL))


def test_the_costliest_decision_is_shown_on_the_table_and_can_be_tried_again(device, member, game):
    golfer = device(member).open(f"#/games/{game['id']}")
    coach = golfer.page.locator(".coach")
    expect(coach).to_contain_text("You gave away", timeout=ANALYSIS_MS)
    analysis = member.get(f"/games/{game['id']}/analysis")
    worst = max(analysis["decisions"], key=lambda decision: decision["cost"])
    expect(coach.get_by_role("listitem")).to_have_count(3)
    expect(coach.get_by_role("listitem").first).to_contain_text(f"Move {worst['index'] + 1} gave")
    expect(golfer.page.locator(".review-title")).to_contain_text("Score to expect")
    coach.get_by_text("Move by move").click()
    expect(coach.get_by_role("rowheader", name=f"{worst['index'] + 1}: ").first).to_be_visible()
    assert golfer.accessibility_findings() == []

    golfer.button(f"Show move {worst['index'] + 1}").click()
    position = engine.replay(PAST_DEAL, engine.STANDARD, LINE[: worst["index"]])
    golfer.sees(position)
    expect(golfer.message).to_contain_text(worst["reason"])
    ring = golfer.page.locator(".card.marked")
    if worst["best_move"] == engine.TURN:
        expect(ring).to_contain_class("in-stock")
    else:
        expect(ring).to_have_css("--column", str(int(worst["best_move"]) - 1))

    golfer.button("Try again from here").click()
    expect(golfer.title).to_have_text("Practice")
    golfer.sees(position)


def test_a_medal_player_sees_the_verdict_while_the_hole_is_sealed(device, course):
    member, line = Member(course, unique_name()), MEDAL_SOLUTION.moves
    path = f"/games/{member.post('/medal/today/games')['id']}"
    for made in (index + 1 for index, move in enumerate(line) if move == engine.TURN):
        member.request("PUT", f"{path}/moves", moves=line[:made])
    member.post(f"{path}/score", moves=line)
    golfer = device(member).open(f"#{path}")
    expect(golfer.page.locator(".coach")).to_contain_text(
        "and the stock saved you", timeout=ANALYSIS_MS
    )
    expect(golfer.button("Try again from here")).to_have_count(0)


def test_a_game_for_points_is_reviewed_for_points(device, member):
    game = member.post("/games", mode="easy", shuffle="plain")
    member.post(f"/games/{game['id']}/score", moves=line_for(game))
    best = member.get(f"/games/{game['id']}/review")["best_points"]
    golfer = device(member).open(f"#/games/{game['id']}")
    expect(golfer.page.get_by_text(f"The best possible was {best:,} points")).to_be_visible()
    expect(golfer.page.locator(".coach")).to_have_count(0)
    golfer.button("Watch the best line").click()
    golfer.field("Move").press("End")
    expect(golfer.page.locator(".review-title")).to_contain_text(f"{best:,} points")
