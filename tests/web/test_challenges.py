"""A finished game sent to a friend, who has its score to beat."""

import pytest
from playwright.sync_api import expect

from golf import engine
from tests.support.deals import best_line, line_for
from tests.web.course import Member, unique_name, widest_name
from tests.web.golfer import PHONE
from tests.web.screens import faults_of

pytestmark = pytest.mark.exhaustive

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


@pytest.fixture(scope="module")
def sent(course):
    member = Member(course)
    game = member.post("/games", mode="easy", shuffle="plain")
    return member.post(f"/games/{game['id']}/score", moves=line_for(game))


def points_for(game, line):
    deal = engine.Deal.from_json(game["deal"])
    return engine.replay(deal, engine.RULE_SETS[game["rules"]], line).points


def shared_address(golfer):
    golfer.button("Share").click()
    expect(golfer.notice).to_contain_text("copied")
    return golfer.page.evaluate("navigator.clipboard.readText()").splitlines()[-1]


def test_a_shared_game_is_a_challenge_scored_as_the_senders_was(device, course):
    ana = Member(course, widest_name())
    sender = device(ana, **CLIPBOARD).open("#/play/easy")
    game = ana.latest("easy")
    theirs, ours = points_for(game, line_for(game)), points_for(game, best_line(game))
    sender.type(line_for(game))
    expect(sender.figure("Rank")).to_be_visible()
    address = shared_address(sender)

    friend = device(**PHONE, **CLIPBOARD)
    friend.page.goto(address)
    expect(friend.title).to_have_text("Challenge")
    expect(friend.message).to_contain_text(f"{ana.name} scored {theirs:,} points")
    friend.type(best_line(game)[:3])
    friend.saved(best_line(game)[:3], "practice")
    assert friend.api.latest("practice")["scoring"] == "points"
    friend.page.goto(address)
    expect(friend.page.locator(".subtitle")).to_have_text(f"Beat {ana.name}’s {theirs:,}")
    friend.type(best_line(game)[3:])
    expect(friend.banner).to_contain_text(f"Won by {ours - theirs:,}!")
    expect(friend.figure("Points")).to_have_text(f"{ours:,}")
    expect(friend.banner).to_contain_text(f"You had {theirs:,} points to beat.")
    assert faults_of(friend) == []

    expect(friend.link("Review")).to_be_visible()
    answer = shared_address(friend)
    assert f"{ours:,} points?" in sender.page.request.get(answer).text()
    sender.page.goto(answer)
    expect(sender.message).to_contain_text(f"{friend.api.name} scored {ours:,} points")


def test_whatever_a_sentence_has_stuck_to_the_link_is_ignored(device, sent):
    friend = device()
    for tail in "。", '"', ">", "。快来", "快来", "/)":
        for start in "challenge", "#/challenge":
            friend.page.goto("about:blank")
            friend.page.goto(f"{friend.server.url}/{start}/{sent['id']}{tail}")
            expect(friend.title).to_have_text("Challenge")


def test_signing_in_comes_back_to_the_challenge(device, course, sent):
    member, friend = Member(course, unique_name()), device().open(f"challenge/{sent['id']}")
    expect(friend.title).to_have_text("Challenge")
    friend.sign_in(member.name)
    expect(friend.page.locator(".subtitle")).to_contain_text(sent["player"]["username"])
    assert member.latest("practice")["deal"] == sent["deal"]
