"""Without `view_future_hole`, the admin shows nothing that the public API would not."""

import re
from dataclasses import replace
from datetime import date

import pytest

from daily.models import Hole
from golf import engine
from golf.models import Game, Review
from tests.factories import GameFactory, HoleFactory
from tests.staff.desk import url_of
from tests.support.api import Api, ok
from tests.support.deals import CLEAR, DEAL

SECRETS = "daily.view_future_hole"
RESTACKED = replace(DEAL, stock=DEAL.stock[::-1])
MIRRORED = replace(RESTACKED, columns=DEAL.columns[::-1])


@pytest.fixture
def pages(hole, medal, api):
    coming = HoleFactory(date=date(2027, 1, 6))
    api.play(CLEAR)
    Game.objects.filter(pk=api.start("/medal/today/games")["id"]).update(moves=CLEAR[:9])
    targets = [hole, medal, coming, api.player, *Game.objects.all()]
    return [
        *(f"/admin/{path}" for path in ("", "daily/hole/", "golf/game/", "leaderboards/entry/")),
        *(url_of(target, slug) for target in targets for slug in ("change", "history")),
        url_of(medal, "void"),
        url_of(coming, "redeal"),
        url_of(coming, "delete"),
        url_of(Game.objects.get(mode="daily"), "void"),
    ]


def pages_that_tell(desk, pages):
    """The pages that differ once every secret is swapped for another."""

    def read_all():
        return [re.sub(r'token" value="\w+"', "", desk.read(url)) for url in pages]

    before = read_all()
    Hole.objects.update(deal=RESTACKED, solution="DD")
    Hole.objects.filter(date="2027-01-06").update(deal=MIRRORED, best_score=-7)
    Game.objects.update(deal=RESTACKED, moves="DD")
    return [url for url, old, new in zip(pages, before, read_all(), strict=True) if old != new]


def test_no_page_tells_a_secret_without_the_permission(all_but, pages):
    assert pages_that_tell(all_but(SECRETS), pages) == []


def test_with_it_holes_and_games_show_in_full(all_but, pages):
    telling = pages_that_tell(all_but(), pages)
    assert {url_of(each) for each in (*Hole.objects.all(), *Game.objects.all())} <= set(telling)


def test_a_practice_game_is_secret_while_a_hole_has_its_layout(all_but, clock):
    game, moderator = GameFactory(), all_but(SECRETS)
    ok(Api(game.player).submit({"id": game.pk}, CLEAR))
    assert CLEAR in moderator.read(url_of(game))
    hole = HoleFactory(date=date(2027, 1, 6), deal=MIRRORED)
    page = moderator.read(url_of(game))
    assert "secret for now" in page
    assert not [text for text in (CLEAR, 'class="card', "best line") if text in page]
    assert CLEAR in all_but().read(url_of(game))
    clock.move_to(hole.final_at)
    assert CLEAR in moderator.read(url_of(game))


def test_a_review_made_for_staff_is_not_stored_before_the_hole_is_final(boss, hole, api):
    api.play(CLEAR)
    assert "The player cleared it" in boss.read(url_of(Game.objects.get()))
    assert not Review.objects.exists()


def test_once_a_hole_is_final_it_needs_no_permission(all_but, clock, hole, api):
    api.play(CLEAR)
    desk = all_but(SECRETS)
    clock.move_to(hole.final_at)
    assert engine.write_board(DEAL) in desk.read(url_of(hole))
    assert CLEAR in desk.read(url_of(Game.objects.get()))


@pytest.mark.parametrize(
    "url",
    [
        "/admin/golf/game/?deal__startswith=QD",
        "/admin/golf/game/?moves__startswith=5",
        "/admin/accounts/player/?password__startswith=m",
        "/admin/leaderboards/club/?invite_code__gt=A",
        "/admin/leaderboards/entry/?game__moves__startswith=5",
    ],
)
def test_a_list_cannot_be_filtered_by_a_secret(all_but, url):
    assert all_but(SECRETS).client.get(url).status_code == 400
