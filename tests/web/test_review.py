import re

import pytest
from playwright.sync_api import expect

from golf import engine
from tests.support.deals import played_out
from tests.web.course import PAST_DEAL, PAST_SOLUTION, Member
from tests.web.golfer import spoken

pytestmark = pytest.mark.exhaustive

LINE = played_out(PAST_DEAL, line=PAST_SOLUTION.moves[:12])


@pytest.fixture(scope="module")
def game(course):
    """A second try, whose story the solver tells."""
    member, deal = Member(course), engine.write_board(PAST_DEAL)
    member.finish(LINE, "/games", mode="practice", deal=deal)
    return member.finish(LINE, "/games", mode="practice", deal=deal)


@pytest.fixture(scope="module")
def review(course, game):
    return Member(course).get(f"/games/{game['id']}/review")


def after(moves):
    return engine.replay(PAST_DEAL, engine.STANDARD, moves)


def test_the_caption_the_ring_and_show_move_all_mean_the_same_move(device, game, review):
    golfer = device().open(f"#/games/{game['id']}")
    expect(golfer.message).to_contain_text("The clear was on until the stock was turned")
    expect(golfer.page.locator(".story")).not_to_contain_text("gave away")
    golfer.button("Next").click()
    golfer.page.keyboard.press("ArrowRight")
    golfer.sees(after(LINE[:2]))
    index = next(i for i, move in enumerate(LINE) if move != "D")
    golfer.field("Move").fill(str(index))
    card, column = spoken(after(LINE[: index + 1]).waste), int(LINE[index])
    expect(golfer.message).to_contain_text(f"Move {index + 1} of {len(LINE)}: the {card}.")
    expect(golfer.page.locator(".card.marked")).to_have_css("--column", str(column - 1))

    index = review["lost_at"]
    golfer.button(f"Show move {index + 1}").click()
    golfer.sees(after(LINE[:index]))
    expect(golfer.message).to_have_text(
        f"Move {index + 1} of {len(LINE)}: turn the stock. This gave up the clear."
    )
    expect(golfer.page.locator(".card.marked")).to_contain_class("in-stock")
    reading = golfer.page.locator(".review-title b")
    expect(reading).to_have_text(re.compile(f"^{review['attainable'][index]} stroke"))


def test_the_best_line_is_labelled_and_starts_from_the_move_on_show(device, game, review):
    golfer, index = device().open(f"#/games/{game['id']}"), review["lost_at"]
    label = golfer.page.locator(".review-title")
    golfer.button(f"Show move {index + 1}").click()
    golfer.button("Best line").click()
    expect(label).to_contain_text(f"Best line from move {index + 1}")
    expect(golfer.message).to_contain_text(f"Best line, move {index + 1}")
    golfer.sees(after(LINE[:index]))
    golfer.field("Move").press("End")
    expect(golfer.message).to_have_text("The end: a clear.")

    golfer.button("Best line").click()
    expect(golfer.message).to_contain_text("This gave up the clear.")
    golfer.field("Move").press("Home")
    golfer.button("Best line").click()
    expect(label).to_contain_text("Best line from the deal")
    golfer.field("Move").press("End")
    golfer.sees(after(review["best_moves"]))


def test_a_friend_can_try_a_reviewed_deal(device, game):
    golfer = device(permissions=["clipboard-read", "clipboard-write"]).open(f"#/games/{game['id']}")
    golfer.button("Copy the link").click()
    expect(golfer.notice).to_contain_text("copied")
    friend = device()
    friend.page.goto(golfer.page.evaluate("navigator.clipboard.readText()"))
    expect(friend.title).to_have_text("Challenge")
    assert friend.api.latest("practice")["deal"] == game["deal"]


def test_trying_again_from_the_deal_starts_it_afresh(device, game):
    golfer = device().open(f"#/games/{game['id']}")
    golfer.button("Try again from here").click()
    expect(golfer.title).to_have_text("Practice")
    golfer.sees(after(""))
