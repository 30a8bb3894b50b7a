import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import pytest
from django.core.cache import cache

from api.errors import Unavailable
from golf.coaching import solving
from golf.engine import AROUND_THE_CORNER, STANDARD, points_hint, replay
from golf.models import Review
from tests.factories import GameFactory
from tests.support.api import ok, problem
from tests.support.coaching import finished_game
from tests.support.deals import CLEAR, DEAL, LINES, WORST


def hint(api, game, **body):
    return api.post(f"/games/{game.pk}/hint", **body)


@contextmanager
def solver_full():
    with ExitStack() as places:
        while solving.queue.acquire(blocking=False):
            places.callback(solving.queue.release)
        yield


def test_a_hint_is_for_the_saved_line_unless_given_another_and_changes_nothing(api):
    game = GameFactory(player=api.player, moves=CLEAR[:-1])
    before = ok(api.get(f"/games/{game.pk}"))
    assert ok(hint(api, game))["move"] == CLEAR[-1]
    assert ok(hint(api, game, moves="5D"))["move"] in "2D"
    assert ok(hint(api, game, moves=CLEAR))["move"] is None
    assert problem(hint(api, game, moves="1")) == (422, "illegal_move")
    assert ok(api.get(f"/games/{game.pk}")) == before


def test_the_order_of_the_unseen_stock_makes_no_difference_to_a_hint(api):
    hints = []
    for deal in (DEAL, replace(DEAL, stock=DEAL.stock[::-1])):
        cache.clear()
        hints.append(ok(hint(api, GameFactory(player=api.player, deal=deal))))
    assert hints[0] == hints[1]
    assert hints[0]["reason"]


def test_a_full_solver_answers_503_but_a_known_position_still_gets_its_hint(api):
    game = GameFactory(player=api.player)
    known = ok(hint(api, game))
    with solver_full():
        busy = hint(api, game, moves="5D")
        assert ok(hint(api, game)) == known
    assert problem(busy) == (503, "unavailable")
    assert busy["Retry-After"]


def test_a_request_does_not_wait_for_the_solver_for_ever(monkeypatch):
    monkeypatch.setattr("django.conf.settings.SOLVER_PATIENCE_SECONDS", 0)
    with pytest.raises(Unavailable):
        solving.offload(time.sleep, 0.5)
    monkeypatch.undo()
    assert solving.offload(abs, -3) == 3


def test_a_review_finds_the_move_that_gave_up_the_clear_and_is_worked_out_once(api, stranger):
    game = GameFactory(player=api.player)
    path = f"/games/{game.pk}/review"
    assert problem(api.get(path)) == (409, "sealed")
    assert problem(stranger.get(path)) == (404, "not_found")

    api.submit({"id": game.pk}, LINES[WORST])
    review = ok(api.get(path))
    attainable, lost_at = review["attainable"], review["lost_at"]
    assert len(attainable) == len(LINES[WORST]) + 1
    assert (review["best_strokes"], attainable[0], attainable[-1]) == (0, 0, WORST)
    assert attainable[lost_at] <= 0 < attainable[lost_at + 1]
    with solver_full():
        assert ok(stranger.get(path)) == review


def test_a_shared_hole_is_reviewed_only_once_final(api, hole, clock):
    path = f"/games/{api.play(CLEAR)['id']}/review"
    clock.move_to(hole.closes_at)
    assert problem(api.get(path)) == (409, "sealed")
    clock.move_to(hole.final_at)
    assert ok(api.get(path))["lost_at"] is None


def test_the_best_line_can_begin_with_the_games_own_moves(api):
    line = LINES[WORST]
    path = f"/games/{finished_game(api.player, line).pk}/review"
    whole, later = ok(api.get(path)), ok(api.get(path, after=12))
    assert later["best_moves"].startswith(line[:12])
    assert replay(DEAL, STANDARD, later["best_moves"]).strokes == whole["attainable"][12] > 0
    assert ok(api.get(path)) == whole
    assert "best_points" not in whole
    for after in (-1, len(line) + 1, "x"):
        assert problem(api.get(path, after=after)) == (400, "invalid")


@pytest.mark.parametrize("stored_by_the_first_release", [False, True])
def test_the_review_of_a_game_for_points_has_the_most_points(api, stored_by_the_first_release):
    game = finished_game(api.player, mode="hard")
    if stored_by_the_first_release:
        Review.objects.create(game=game, best_strokes=-5, best_moves=CLEAR, attainable=[])
    review = ok(api.get(f"/games/{game.pk}/review"))
    best = replay(DEAL, game.rule_set, review["best_points_moves"])
    assert review["best_points"] == best.points == 1900
    with solver_full():
        assert ok(api.get(f"/games/{game.pk}/review")) == review


def test_the_same_table_gets_a_hint_for_strokes_in_practice_and_for_points_in_easy(api):
    position = replay(DEAL, AROUND_THE_CORNER, CLEAR[:23])
    advice = [
        ok(
            hint(
                api,
                GameFactory(player=api.player, mode=mode, rules=position.rules.name),
                moves=CLEAR[:23],
            )
        )
        for mode in ("practice", "easy")
    ]
    expected = points_hint(position.view, position.run, position.longest_run)
    assert (advice[1]["move"], advice[1]["reason"]) == (expected.move, expected.reason)
    assert advice[0] != advice[1]
