import pytest

from golf import engine
from golf.engine import RULE_SETS, Deal, solve
from golf.models import Game
from tests.support.api import Api, ok, problem
from tests.support.deals import BOARD_TEXT, CLEAR, DEAL, line_for


def test_modes_lists_each_mode_and_what_each_rank_accepts(stranger):
    catalogue = ok(stranger.get("/modes"))
    assert [tuple(mode.values())[:5] for mode in catalogue["modes"]] == [
        ("daily", "standard", "strokes", 1, 5),
        ("medal", "standard", "strokes", 1, 5),
        ("easy", "around_the_corner", "points", 1, None),
        ("hard", "queen_on_king", "points", 1, None),
        ("round_standard", "standard", "strokes", 9, 45),
        ("round_queen_on_king", "queen_on_king", "strokes", 9, 45),
        ("round_around_the_corner", "around_the_corner", "strokes", 9, 45),
        ("practice", "standard", "strokes", 1, 5),
        ("match", "standard", "strokes", 1, 5),
    ]
    accepts = catalogue["rules"]["standard"]["accepts"]
    assert (accepts["A"], accepts["2"], accepts["K"]) == ("2", "A3", "")


def test_a_saved_game_resumes_on_another_device(api, hole):
    saved = ok(api.save(api.start(), "5d"))
    assert ok(Api(api.player).post("/daily/today/games"), 200) == saved
    assert saved["position"]["columns"][4] == ["4C", "6H", "8C", "9D"]
    del saved["position"]["columns"]
    assert saved["position"] == {
        "waste": "3S",
        "stock_left": 15,
        "legal_moves": "2D",
        "visible_run": 3,
    }


def test_undo_is_a_shorter_line(api, hole):
    game = api.start()
    api.save(game, "5D22")
    assert ok(api.save(game, ""))["position"] == game["position"]


def test_an_old_tab_cannot_erase_progress(api, hole):
    game = api.start()
    saved = ok(api.save(game, "5D", version=game["version"]))
    assert problem(api.save(game, "D", version=game["version"])) == (409, "conflict")
    assert problem(api.save(game, "1", version=game["version"])) == (409, "conflict")
    assert ok(api.save(game, "5D", version=game["version"])) == saved


def test_an_illegal_line_is_not_saved(api, hole):
    game = api.start()
    assert problem(api.save(game, "51")) == (422, "illegal_move")
    assert ok(api.get(f"/games/{game['id']}")) == game


def test_a_game_is_public_once_finished(api, stranger):
    game = api.start("/games", mode="easy", shuffle="plain")
    assert problem(stranger.get(f"/games/{game['id']}")) == (404, "not_found")
    api.submit(game, line_for(game))
    assert ok(stranger.get(f"/games/{game['id']}"))["status"] == "finished"


def test_a_shared_game_is_public_only_once_final(api, rival, hole, clock):
    game, unfinished = api.play(CLEAR), api.start()
    clock.move_to(hole.closes_at)
    assert problem(rival.get(f"/games/{game['id']}")) == (404, "not_found")
    clock.move_to(hole.final_at)
    assert ok(rival.get(f"/games/{game['id']}"))["moves"] == CLEAR
    assert problem(rival.get(f"/games/{unfinished['id']}")) == (404, "not_found")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_practice_deals_a_winnable_hole_under_any_rules(api, rules):
    game = api.start("/games", mode="practice", rules=rules)
    assert game["rules"] == rules
    assert solve(Deal.from_json(game["deal"]), RULE_SETS[rules]).winnable


def test_practice_takes_board_text_or_json(api):
    game = api.start("/games", mode="practice", deal=BOARD_TEXT)
    assert Deal.from_json(game["deal"]) == DEAL
    assert api.start("/games", mode="practice", deal=game["deal"])["deal"] == game["deal"]


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ({"mode": "practice", "deal": BOARD_TEXT.replace("QD", "QC")}, "deal", "QC"),
        ({"mode": "easy", "deal": BOARD_TEXT}, "deal", "Only practice"),
        ({"mode": "hard", "rules": "around_the_corner"}, "rules", "queen_on_king"),
        ({"mode": "daily"}, "mode", "daily"),
        ({"mode": "round_standard"}, "mode", "round_standard"),
        ({"mode": "easy", "shuffle": "kind"}, "shuffle", "kind"),
    ],
)
def test_a_bad_choice_is_refused_with_its_cause(api, body, field, cause):
    response = api.post("/games", **body)
    assert problem(response) == (400, "invalid")
    assert cause in response.json()["errors"][field][0]
    assert not Game.objects.exists()


def test_practice_for_points_is_hinted_and_reviewed_in_points(api):
    def hint_and_review(**choices):
        game = api.start("/games", mode="practice", deal=BOARD_TEXT, **choices)
        hint = ok(api.post(f"/games/{game['id']}/hint", moves="5D"))
        ok(api.submit(game, CLEAR), 201)
        review = ok(api.get(f"/games/{game['id']}/review"))
        return game["scoring"], hint["move"], hint["reason"], review.get("best_points")

    position = engine.replay(DEAL, engine.STANDARD, "5D")
    for_points = engine.points_hint(position.view, position.run, position.longest_run)
    most = engine.solve_points(DEAL, engine.STANDARD).best_points
    for_strokes = engine.hint(position.view)
    assert hint_and_review(scoring="points") == ("points", for_points.move, for_points.reason, most)
    assert hint_and_review() == ("strokes", for_strokes.move, for_strokes.reason, None)
    assert for_points.reason != for_strokes.reason
    assert problem(api.post("/games", mode="easy", scoring="strokes")) == (400, "invalid")
