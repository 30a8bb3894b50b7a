import re

import pytest
from playwright.sync_api import expect

from golf import engine
from tests.support.deals import BOARD_TEXT, CLEAR, line_for
from tests.web.course import PAST_DEAL, PAST_SOLUTION, Member

pytestmark = pytest.mark.exhaustive


def position_of(game, line):
    deal = engine.Deal.from_json(game["deal"])
    return engine.replay(deal, engine.RULE_SETS[game["rules"]], line)


def written(strokes):
    return str(strokes).replace("-", "\N{MINUS SIGN}")


def best_row(golfer):
    return golfer.banner.get_by_role("row", name="Best").get_by_role("cell")


@pytest.mark.parametrize(
    ("name", "king_rule"), [("Easy", "Queen or Ace plays on a King"), ("Hard", "Queen plays on a")]
)
def test_easy_and_hard_are_played_for_points(device, name, king_rule):
    golfer = device().open("#/modes")
    golfer.link(f"Play: {name}").click()
    expect(golfer.title).to_have_text(name)
    expect(golfer.page.locator(".tally")).to_contain_text(king_rule)
    game = golfer.api.latest(name.lower())
    line = line_for(game)
    golfer.type(line)

    expect(golfer.banner).to_contain_text(f"{position_of(game, line).points} points")
    expect(golfer.figure("Rank")).to_be_visible()
    best = golfer.api.get(f"/games/{game['id']}/review")["best_points"]
    expect(golfer.banner).to_contain_text(f"The most that this deal allowed was {best:,} points.")
    golfer.type("n")
    expect(golfer.figure("Points")).to_have_text("0")
    assert golfer.api.latest(name.lower())["id"] != game["id"]


def test_a_full_round_follows_the_setting_and_ends_with_its_scorecard_and_rank(device):
    golfer, mode = device().open("#/modes"), "round_queen_on_king"
    golfer.unfold("Options").get_by_label("Queen on King").check()
    golfer.page.get_by_label("The first shuffle").check()
    golfer.reload()
    golfer.link("Play: A round").click()
    strokes, bests = [], []
    for number in range(1, 10):
        expect(golfer.title).to_have_text(f"Hole {number} of 9")
        if number == 5:
            golfer.reload()
        game = golfer.api.latest(mode)
        line = line_for(game)
        strokes.append(position_of(game, line).strokes)
        deal = engine.Deal.from_json(game["deal"])
        bests.append(engine.solve(deal, engine.RULE_SETS[game["rules"]]).best_score)
        golfer.type(line + ("nn" if number < 9 else "n"))

    total = sum(strokes)
    score = golfer.banner.locator(".score > *")
    expect(score).to_have_text([f"{total} strokes", f"{total - 45} over par"])
    expect(golfer.banner.locator(".mark")).to_have_text([str(each) for each in strokes])
    expect(golfer.figure("Rank")).to_have_text("1 of 1")
    expect(best_row(golfer)).to_have_text([written(each) for each in [*bests, sum(bests)]])
    [played] = golfer.api.get("/me/rounds")["results"]
    assert (played["status"], played["total"], played["shuffle"]) == ("finished", total, "plain")

    visitor = device().open(f"#/boards/{mode}")
    visitor.link(f"Replay: {golfer.api.name}").click()
    expect(visitor.page.locator(".mark")).to_have_text([str(each) for each in strokes])
    assert visitor.accessibility_findings() == []


def test_a_rounds_hole_can_be_undone_until_the_player_goes_on(device):
    golfer = device().open("#/play/round_standard")
    game = golfer.api.latest("round_standard")
    line = line_for(game)
    golfer.type(line)
    expect(golfer.button("Next hole")).to_be_visible()
    golfer.saved(line, "round_standard")
    golfer.reload()
    golfer.button("Undo").click()
    expect(golfer.banner).to_be_hidden()
    golfer.sees(position_of(game, line[:-1]))
    golfer.type(line[-1])
    golfer.button("Next hole").dblclick()
    expect(golfer.title).to_have_text("Hole 2 of 9")
    assert golfer.api.get(f"/games/{game['id']}")["status"] == "finished"


def test_a_rounds_hole_gives_its_best_possible_score_once_it_is_handed_in(device):
    golfer = device().open("#/play/round_standard")
    first = golfer.api.latest("round_standard")
    best = written(engine.solve(engine.Deal.from_json(first["deal"]), engine.STANDARD).best_score)
    golfer.type(line_for(first) + "n")
    expect(golfer.message).to_contain_text(f"The best possible on hole 1 was {best}.")
    expect(golfer.spoken).to_contain_text(f"The best possible on hole 1 was {best}.")
    golfer.type(line_for(golfer.api.latest("round_standard")))
    expect(best_row(golfer)).to_have_text([best] + [""] * 9)


def test_a_result_does_not_wait_for_the_solver(device):
    golfer, held = device().open("#/play/easy"), []
    golfer.tolerate("503")
    golfer.intercept("**/review", lambda route: held.append(route))
    golfer.type(line_for(golfer.api.latest("easy")))
    expect(golfer.figure("Rank")).to_be_visible()
    praise = golfer.banner.locator(".comment").text_content()
    golfer.until(lambda: held, "the request")
    with golfer.page.expect_response("**/review"):
        held[0].fulfill(status=503, json={"code": "unavailable"})
    expect(golfer.banner.locator(".comment")).to_have_text(praise)


def test_a_past_day_is_practised_from_the_archive_and_its_solution_can_be_watched(device):
    golfer = device().open("#/archive")
    golfer.link("Solution: No. 11").click()
    golfer.field("Move").press("End")
    golfer.sees(engine.replay(PAST_DEAL, engine.STANDARD, PAST_SOLUTION.moves))

    golfer.open("#/archive").link("Play: No. 11").click()
    expect(golfer.title).to_have_text("Practice")
    golfer.type(PAST_SOLUTION.moves)
    expect(golfer.banner).to_contain_text("A perfect hole!")
    expect(golfer.figure("Rank")).to_have_count(0)


def test_board_text_is_practised_or_refused_with_the_reason(device):
    golfer = device().open("#/modes")
    golfer.tolerate("400", "409")
    golfer.unfold("Options")
    text, problems = golfer.field("Board text"), golfer.page.locator("form")
    for board, reason in [(BOARD_TEXT.replace("QD", "ZZ"), "ZZ"), (BOARD_TEXT, "is sealed")]:
        text.fill(board)
        golfer.button("Play this deal").click()
        expect(problems.locator(".problem", has_text=reason)).to_be_visible()
        expect(text).to_have_value(board)
    text.fill(engine.write_board(PAST_DEAL))
    golfer.button("Play this deal").click()
    golfer.sees(engine.replay(PAST_DEAL, engine.STANDARD))


def test_an_unfinished_game_is_offered_for_resuming(device):
    golfer = device().open("#/play/practice")
    game = golfer.api.latest("practice")
    golfer.type("dd")
    golfer.open("#/modes").link("Resume: Practice").click()
    golfer.sees(position_of(game, "DD"))
    golfer.button("New deal").click()
    golfer.confirm("New deal")
    expect(golfer.stock).to_contain_text("Stock 16")


def test_an_unfinished_round_is_replaced_only_after_a_question(device):
    golfer = device().open("#/play/round_standard")
    golfer.type("d")
    golfer.open("#/modes").link("Resume: A round").click()
    golfer.button("New round").click()
    golfer.confirm("Cancel")
    expect(golfer.stock).to_contain_text("Stock 15")
    golfer.button("New round").click()
    golfer.confirm("New round")
    expect(golfer.stock).to_contain_text("Stock 16")


def test_todays_hole_has_no_review_and_no_practice_link_yet(golfer):
    golfer.type(CLEAR)
    golfer.link("Review").click()
    expect(golfer.page.locator(".story")).to_have_text(re.compile("^A perfect hole![^.]*.$"))
    expect(golfer.button("Best line")).to_have_count(0)
    expect(golfer.link("Play this deal")).to_have_count(0)
    golfer.open(f"#/try/daily/{golfer.api.latest()['date']}")
    expect(golfer.title).to_have_text("Still under seal")


def test_a_round_begun_under_other_rules_is_offered_on_a_new_device(device, course):
    member = Member(course)
    member.begin_round("round_around_the_corner", holes_played=1)
    golfer = device(member).open("#/modes")
    golfer.link("Resume: A round").click()
    expect(golfer.title).to_have_text("Hole 2 of 9")
