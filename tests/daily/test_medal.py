import pytest

from golf.models import Game
from tests.factories import PlayerFactory
from tests.support.api import Api, at_once, ok, problem
from tests.support.coaching import play_medal
from tests.support.deals import CLEAR, DEAL

START = "/medal/today/games"
pytestmark = pytest.mark.usefixtures("medal")


def turn_by_turn(api, game, line):
    for end in (index + 1 for index, move in enumerate(line) if move == "D"):
        ok(api.save(game, line[:end]))


def test_a_guest_can_enter_and_is_ranked(db):
    guest = Api(PlayerFactory(as_guest=True))
    play_medal(guest, CLEAR)
    assert ok(guest.get("/leaderboards/medal"))["me"]["rank"] == 1


def test_only_its_player_sees_a_finished_games_stock_and_review(api, rival, medal, clock):
    unfinished = rival.start(START)
    assert problem(rival.get(f"/games/{unfinished['id']}/review")) == (409, "sealed")
    path = f"/games/{play_medal(api, CLEAR)['id']}"
    deal = ok(api.get(path))["deal"]
    assert (tuple(deal["stock"]), ok(api.get(f"{path}/review"))["best_strokes"]) == (DEAL.stock, 0)
    assert problem(api.post("/games", mode="practice", deal=deal)) == (409, "sealed")
    assert [rival.get(each).status_code for each in (path, f"{path}/review")] == [404, 404]
    hole = ok(api.get("/medal/today"))
    assert (hole["best_score"], hole["solution"], set(hole["deal"]["stock"])) == (0, None, {None})
    clock.move_to(medal.final_at)
    assert ok(rival.get(path))["deal"] == deal


def test_a_card_shows_only_once_its_turn_is_stored(api):
    game = ok(api.post(START), 201)
    assert game["deal"]["stock"] == [None] * 16
    assert ok(api.save(game, "5"))["deal"]["stock"] == [None] * 16
    turned = ok(api.save(game, "5D"))
    assert turned["deal"]["stock"] == ["3S"] + [None] * 15
    assert ok(api.save(game, "5D")) == turned  # A double tap turns one card.
    assert ok(api.post(START), 200) == turned


@pytest.mark.parametrize("line", ["", "5", "D", "3D", "5DDD", "5D2D2", "5DD1", "5D1DD"])
def test_a_line_that_would_peek_or_take_a_turn_back_is_sealed(api, line):
    game = api.start(START)
    saved = ok(api.save(game, "5D"))
    assert problem(api.save(game, line)) == (409, "sealed")
    assert ok(api.get(f"/games/{game['id']}")) == saved


def test_plays_since_the_last_turn_can_be_undone(api):
    game = api.start(START)
    for line in ("5D", "5D221", "5D2", "5DD"):
        assert ok(api.save(game, line))["moves"] == line


def test_an_illegal_play_before_a_turn_shows_no_card(api):
    game = api.start(START)
    assert problem(api.save(game, "1D")) == (422, "illegal_move")
    assert ok(api.get(f"/games/{game['id']}")) == game


def test_there_are_no_hints_and_a_score_turns_no_card(api):
    game = api.start(START)
    assert problem(api.post(f"/games/{game['id']}/hint")) == (409, "sealed")
    assert problem(api.submit(game, "D")) == (409, "sealed")
    assert problem(api.submit(game, CLEAR)) == (409, "sealed")


def test_the_one_attempt_is_ranked_on_its_own_board(api, hole):
    game = api.start(START)
    turn_by_turn(api, game, CLEAR)
    assert ok(api.submit(game, CLEAR), 201)["standing"] == {"rank": 1, "players": 1, "score": 0}
    assert ok(api.submit(game, CLEAR), 200)["id"] == ok(api.post(START), 200)["id"]
    assert ok(api.get("/leaderboards/medal"))["players"] == 1
    assert ok(api.get("/leaderboards/daily"))["players"] == 0
    assert ok(api.get("/me/stats"))["streak"]["current"] == 1


def test_the_stock_shows_from_final_at_and_nobody_new_can_enter(api, rival, medal, clock):
    api.start(START)
    clock.move_to(medal.final_at)
    game = ok(api.post("/medal/2027-01-05/games"), 200)
    assert (game["status"], tuple(game["deal"]["stock"])) == ("expired", DEAL.stock)
    assert problem(rival.post("/medal/2027-01-05/games")) == (409, "closed")


@pytest.mark.django_db(transaction=True)
def test_of_two_lines_sent_at_once_one_is_kept_and_the_loser_learns_nothing():
    for _ in range(10):
        api = Api(PlayerFactory())
        game = api.start(START)
        sends = [lambda a=api, g=game, line=line: a.save(g, line) for line in ("5D", "3D")]
        winner, loser = sorted(at_once(*sends), key=lambda answer: answer.status_code)
        assert Game.objects.get(pk=game["id"]).moves == ok(winner)["moves"]
        assert problem(loser) == (409, "sealed")
        assert not any(card.encode() in loser.content for card in DEAL.stock)
