import pytest

from golf.engine import AROUND_THE_CORNER, QUEEN_ON_KING, STANDARD, solve
from golf.models import Game
from leaderboards.models import Entry, ScoreCount
from tests.factories import GameFactory, HoleFactory, PlayerFactory
from tests.support.api import Api, at_once, ok, problem
from tests.support.deals import CLEAR, DEAL, LINES, WORST

pytestmark = pytest.mark.usefixtures("hole")


def test_the_score_comes_from_the_replay(api, clock):
    game = api.start()
    clock.shift(143)
    scored = ok(api.submit(game, CLEAR.lower().replace("d", " d,"), score=0), 201)
    assert (scored["status"], scored["moves"]) == ("finished", CLEAR)
    assert scored["result"].pop("seconds") >= 143
    assert scored["result"] == {
        "score": 0,
        "strokes": 0,
        "points": 595,
        "cleared": True,
        "cards_left": 0,
        "stock_left": 0,
        "longest_run": 7,
    }
    assert scored["standing"] == {"rank": 1, "players": 1, "score": 0}


@pytest.mark.parametrize(
    ("body", "refusal", "members"),
    [
        ({"moves": CLEAR, "score": -16}, (422, "score_mismatch"), {"score": 0}),
        ({"moves": "5D1"}, (422, "illegal_move"), {"move_index": 2}),
        ({"moves": CLEAR + "D"}, (422, "illegal_move"), {"move_index": 51}),
        ({"moves": CLEAR[:10]}, (422, "unfinished"), {}),
        ({"moves": ""}, (422, "unfinished"), {}),
        ({"moves": "5X"}, (400, "invalid"), {}),
        ({}, (400, "invalid"), {"errors": {"moves": ["This is missing."]}}),
    ],
)
def test_a_refused_submission_changes_nothing(api, body, refusal, members):
    game = api.start()
    response = api.post(f"/games/{game['id']}/score", **body)
    assert problem(response) == refusal
    assert response.json().items() >= members.items()
    assert ok(api.get(f"/games/{game['id']}")) == game
    assert not Entry.objects.exists()


def test_with_an_empty_stock_and_a_card_that_plays_the_hole_is_not_over(api):
    game, line = api.start(), CLEAR[: CLEAR.rindex("D") + 1]
    position = ok(api.save(game, line))["position"]
    assert position["stock_left"] == 0
    assert "1" in position["legal_moves"]
    assert problem(api.submit(game, line)) == (422, "unfinished")


def test_another_players_game_cannot_be_scored(api, rival):
    assert problem(rival.submit(api.start(), CLEAR)) == (404, "not_found")
    assert not Entry.objects.exists()


def test_a_retry_gets_the_same_result_and_another_line_is_refused(api):
    first = api.play(LINES[WORST])
    assert ok(api.submit(first, LINES[WORST]), 200) == first
    assert problem(api.submit(first, CLEAR)) == (409, "already_finished")
    assert problem(api.submit(first, "1")) == (409, "already_finished")  # 409 comes before 422.
    assert problem(api.save(first, "5")) == (409, "already_finished")
    assert set(ScoreCount.objects.values_list("players", flat=True)) == {1}


@pytest.mark.parametrize(("mode", "rules"), [("easy", AROUND_THE_CORNER), ("hard", QUEEN_ON_KING)])
def test_easy_and_hard_are_scored_in_points_under_their_own_rules(api, mode, rules):
    game = {"id": GameFactory(player=api.player, mode=mode).pk}
    scored = ok(api.submit(game, CLEAR), 201)
    assert (scored["rules"], scored["result"]["score"]) == (rules.name, 595)
    game = {"id": GameFactory(player=api.player, mode=mode).pk}
    ok(api.submit(game, solve(DEAL, rules).moves), 201)


@pytest.mark.parametrize(
    ("mode", "looser"), [("hard", AROUND_THE_CORNER), ("daily", QUEEN_ON_KING)]
)
def test_a_line_that_is_legal_only_under_other_rules_is_refused(api, mode, looser):
    game = {"id": GameFactory(player=api.player, mode=mode).pk}
    assert problem(api.submit(game, solve(DEAL, looser).moves)) == (422, "illegal_move")


def test_practice_is_never_ranked(api):
    game = {"id": GameFactory(player=api.player).pk}
    assert ok(api.submit(game, solve(DEAL, STANDARD).moves), 201)["standing"] is None
    assert not Entry.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_parallel_retries_count_once(api):
    game = api.start()
    answers = at_once(*[lambda: api.submit(game, CLEAR)] * 8)
    assert sorted(answer.status_code for answer in answers) == [200] * 7 + [201]
    assert len({answer.content for answer in answers}) == 1
    assert set(ScoreCount.objects.values_list("players", flat=True)) == {1}
    assert Entry.objects.filter(game=game["id"]).count() == 1


@pytest.mark.django_db(transaction=True)
def test_parallel_starts_make_one_game(api):
    HoleFactory(mode="medal")
    for path in ("/daily/today/games", "/medal/today/games"):
        answers = at_once(*[lambda path=path: api.post(path)] * 6)
        assert sorted(answer.status_code for answer in answers) == [200] * 5 + [201]
    assert Game.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_players_who_swap_scores_in_parallel_leave_true_counts():
    players = [Api(PlayerFactory()) for _ in range(8)]
    for score in sorted(LINES, reverse=True)[:4]:
        at_once(*[lambda api=api, score=score: api.play(LINES[score]) for api in players])
    assert ok(players[0].get("/leaderboards/daily"))["distribution"] == [
        {"score": score, "players": 8}
    ]
