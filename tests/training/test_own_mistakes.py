import json

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.models import Player
from golf.calendar import DAY
from golf.engine import STANDARD, replay
from golf.models import Analysis, Game
from profiles.deletion import remove_idle_guests
from tests.factories import PASSWORD, HoleFactory, PlayerFactory
from tests.support.api import Api, ok, problem
from tests.support.coaching import analysed_medal
from tests.support.deals import DEAL
from tests.support.puzzles import CARELESS, RIGHT, WRONG, stock_puzzle
from tests.training.test_puzzles import answer, show
from training import audit, showing, sql
from training.models import Drill, Puzzle


def position_before(decision):
    position = replay(DEAL, STANDARD, CARELESS[: decision["index"]])
    return [list(column) for column in position.columns], position.waste


def test_own_mistakes_come_first_and_the_costliest_leads(api, analysed):
    stock_puzzle()
    game = analysed()
    decisions = ok(api.get(f"/games/{game.pk}/analysis"))["decisions"]
    mistakes = sorted(
        (each for each in decisions if each["puzzle"]), key=lambda each: -each["cost"]
    )
    assert len(mistakes) == 3
    for mistake in mistakes:
        puzzle = show(api)
        assert (puzzle["own"], (puzzle["columns"], puzzle["waste"])) == (
            True,
            position_before(mistake),
        )
        mark = answer(api, puzzle, "")
        assert (mark["cost"], mark["theme"]) == (mistake["cost"], mistake["theme"])
        assert mark["best_moves"][0] == mistake["best_move"]
    assert not show(api)["own"]


@pytest.mark.parametrize("read", ["waiting_since", "due"])
def test_a_request_that_another_overtakes_gives_the_same_puzzle(api, analysed, monkeypatch, read):
    stock_puzzle()
    analysed()
    real, others = getattr(sql, read), []

    def overtaken(*arguments):
        monkeypatch.setattr(sql, read, real)
        found = real(*arguments)
        found = list(found) if read == "due" else found
        others.append(showing.next_puzzle(api.player))
        return found

    monkeypatch.setattr(sql, read, overtaken)
    assert show(api)["id"] == str(others[0].pk)
    assert Drill.objects.exclude(shown_at=None).count() == 1


def test_a_game_leads_to_its_puzzle_for_its_player_alone(api, analysed):
    stock_puzzle()
    show(api)
    game, stranger = analysed(), Api(PlayerFactory())
    puzzle = show(api, game=game.pk)
    assert puzzle["own"]
    assert problem(stranger.get("/puzzles/next", game=game.pk)) == (404, "not_found")
    assert problem(stranger.post(f"/puzzles/{puzzle['id']}/answers", moves="")) == (
        404,
        "not_found",
    )
    assert not show(stranger)["own"]
    assert answer(api, puzzle, "")["counted"]
    assert not answer(api, show(api, game=game.pk), "")["counted"]


def test_a_puzzle_is_withheld_while_its_layout_is_a_secret_hole(api, analysed, clock):
    stock_puzzle()
    analysed()
    puzzle = show(api)
    hole = HoleFactory(mode="medal")
    assert not show(api)["own"]
    assert problem(api.post(f"/puzzles/{puzzle['id']}/answers", moves="")) == (404, "not_found")
    exported = json.loads(api.get("/me/export").getvalue())["puzzles"]
    assert [each["puzzle"] for each in exported if each["game"]] == [None] * 3
    clock.move_to(hole.final_at)
    assert show(api) == puzzle


def test_a_game_for_points_or_with_a_known_stock_has_no_mistakes(api, analysed, clock):
    analysed(mode="easy", rules="around_the_corner")
    clock.shift(60)
    analysed()
    assert ok(api.get("/me/training"))["holes"] == 0
    assert api.get("/puzzles/next").status_code == 503


def test_a_game_that_is_analysed_again_gives_no_puzzle_twice(api, analysed):
    analysed()
    waiting = Analysis.objects.get().waiting_puzzles
    for _ in range(3):
        answer(api, show(api), "")
    Analysis.objects.update(waiting_puzzles=waiting)
    assert api.get("/puzzles/next").status_code == 503
    assert Puzzle.objects.count() == 3


def test_the_weakness_is_the_costliest_theme_of_the_last_twenty_holes(api):
    for days_ago in range(1, 25):
        game = analysed_medal(api.player, days_ago, given_away=0)
        counting = 9 if days_ago > 20 else 0.5
        rows = [[0, days_ago / 10, "connector", False], [1, counting, "counting", False]]
        rows += [[2, 1.2 - days_ago / 20, "tall_columns", False], [3, 5, None, False]]
        Analysis.objects.filter(game=game).update(mistake_rows=rows)
    training = ok(api.get("/me/training"))
    themes = {each["theme"]: (each["given_away"], each["trend"]) for each in training["themes"]}
    assert (training["weakest"], training["holes"]) == ("connector", 20)
    assert themes["connector"] == (1.05, "improving")
    assert themes["counting"][0] == 0.5
    assert themes["tall_columns"][1] == "worsening"
    assert themes["longest_run"] == (0, "steady")
    Game.objects.update(voided=True)
    assert ok(api.get("/me/training"))["weakest"] is None


def test_a_guests_practice_comes_along_at_signing_in(api, analysed):
    stock_puzzle()
    answer(api, show(api), RIGHT)
    guest = Api(PlayerFactory(guest=True))
    answer(guest, show(guest), WRONG)
    analysed(by=guest)
    puzzle = show(guest)
    credentials = {"username": api.player.username, "password": PASSWORD}
    ok(Api().post("/tokens", guest_token=guest.token, **credentials))
    assert show(api) == puzzle
    counted = [
        (each["answered"], each["correct"]) for each in ok(api.get("/me/training"))["themes"]
    ]
    assert (2, 1) in counted
    assert not guest.player.drills.exists()


def test_deleting_the_account_removes_own_puzzles_and_keeps_the_stock(api, analysed):
    kept = stock_puzzle()
    answer(api, show(api), RIGHT)
    analysed()
    show(api)
    assert api.delete("/me").status_code == 204
    assert (list(Puzzle.objects.all()), Drill.objects.count()) == ([kept], 0)


def test_a_guest_who_only_practises_is_not_idle(db):
    stock_puzzle()
    long_ago = {"guest": True, "joined_at": timezone.now() - 40 * DAY}
    PlayerFactory(**long_ago)
    guest = Api(PlayerFactory(**long_ago))
    answer(guest, show(guest), RIGHT)
    Player.objects.update(seen_at=long_ago["joined_at"])
    assert remove_idle_guests() == 1
    assert Drill.objects.exists()


def test_the_audit_finds_a_faulty_puzzle_and_removes_it(api, analysed, capsys):
    analysed()
    show(api)
    sound, wrong, unreadable = (stock_puzzle(place=place) for place in (1, 2, 3))
    assert list(audit.differences()) == []
    Puzzle.objects.filter(pk=wrong.pk).update(stored=wrong.stored | {"best_moves": "1"})
    Puzzle.objects.filter(pk=unreadable.pk).update(stored={})
    moved = Puzzle.objects.exclude(game=None).first()
    Puzzle.objects.filter(pk=moved.pk).update(stored=sound.stored)
    call_command("audit", rebuild=True)
    assert {line for line in capsys.readouterr().out.splitlines() if "Puzzle" in line} == {
        f"Puzzle {wrong.pk}: its answer is not the one clearly best run.",
        f"Puzzle {unreadable.pk}: it cannot be read.",
        f"Puzzle {moved.pk}: its game never had that position.",
    }
    assert Puzzle.objects.count() == 3
