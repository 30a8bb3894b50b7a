import pytest
from playwright.sync_api import expect

from golf import engine
from golf.engine.players import first, line_of
from tests.support.deals import LINES, WORST, line_for
from tests.support.waiting import wait_for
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
    coach = golfer.page.locator(".story")
    expect(coach).to_contain_text("You gave away", timeout=ANALYSIS_MS)
    analysis = member.get(f"/games/{game['id']}/analysis")
    worst = max(analysis["decisions"], key=lambda decision: decision["cost"])
    expect(coach.get_by_role("listitem")).to_have_count(3)
    expect(coach.get_by_role("listitem").first).to_contain_text(f"At move {worst['index'] + 1},")
    expect(coach).not_to_contain_text("column")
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


def test_the_result_gives_one_lesson_unless_a_turn_was_taken_back(device, course):
    golfer, asked = device().open(), []
    golfer.type(LINES[WORST])
    expect(golfer.figure("Rank")).to_be_visible()
    api = golfer.api
    path = f"/games/{api.latest()['id']}/analysis"
    wait_for(lambda: "decisions" in api.get(path), "the analysis", ANALYSIS_MS / 1000)
    worst = max(api.get(path)["decisions"], key=lambda decision: decision["cost"])
    golfer.reload()
    expect(golfer.banner.locator(".comment")).to_contain_text(f"At move {worst['index'] + 1},")

    peeker = device()
    peeker.page.clock.install()
    peeker.page.on("request", lambda sent: sent.url.endswith("/analysis") and asked.append(sent))
    peeker.open().type("du" + LINES[WORST])
    expect(peeker.figure("Rank")).to_be_visible()
    peeker.page.clock.run_for(10_000)
    peeker.reload()
    expect(peeker.banner.locator(".comment")).to_have_text("A fine run of 7 cards!")
    assert asked == []
    assert peeker.api.get(f"/games/{peeker.api.latest()['id']}/analysis")["knew_stock"]


def test_a_second_try_at_todays_hole_is_not_judged(device, course):
    member = Member(course)
    member.finish(LINES[WORST])
    second = member.finish(LINES[max(set(LINES) - {WORST})])
    story = device(member).open(f"#/games/{second['id']}").page.locator(".story")
    expect(story).to_contain_text("played knowing the stock, so the coach does not judge it")
    expect(story).to_contain_text("The best line opens on")


def test_a_medal_player_sees_the_review_while_the_hole_is_sealed(device, course):
    member, line = Member(course, unique_name()), MEDAL_SOLUTION.moves
    path = f"/games/{member.post('/medal/today/games')['id']}"
    for made in (index + 1 for index, move in enumerate(line) if move == engine.TURN):
        member.request("PUT", f"{path}/moves", moves=line[:made])
    member.post(f"{path}/score", moves=line)
    golfer = device(member).open(f"#{path}")
    expect(golfer.page.locator(".story")).to_contain_text("A perfect hole!")
    expect(golfer.button("Best line")).to_be_visible()
    expect(golfer.button("Try again from here")).to_have_count(0)


def test_a_game_for_points_is_reviewed_for_points(device, member):
    game = member.post("/games", mode="easy", shuffle="plain")
    member.post(f"/games/{game['id']}/score", moves=line_for(game))
    best = member.get(f"/games/{game['id']}/review")["best_points"]
    golfer = device(member).open(f"#/games/{game['id']}")
    expect(golfer.page.locator(".story")).to_contain_text(f"The best possible was {best:,} points")
    golfer.button("Best line").click()
    golfer.field("Move").press("End")
    expect(golfer.page.locator(".review-title")).to_contain_text(f"{best:,} points")
