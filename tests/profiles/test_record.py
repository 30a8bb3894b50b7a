from datetime import date, timedelta

from django.utils import timezone

from tests.factories import GameFactory, HoleFactory
from tests.support.api import ok, problem
from tests.support.deals import CLEAR, LINES, WORST, line_for


def ids(listing):
    return [item["id"] for item in ok(listing)["results"]]


def test_statistics_keep_each_modes_record(api, rival, hole):
    api.play(CLEAR), api.play(LINES[WORST]), api.start(), rival.play(CLEAR)
    game = api.start("/games", mode="easy", shuffle="plain")
    points = ok(api.submit(game, line_for(game)))["result"]["points"]
    api.submit({"id": GameFactory(player=api.player, mode="easy").pk}, CLEAR)

    modes = ok(api.get("/me/stats"))["modes"]
    assert modes["daily"].items() >= {"played": 2, "cleared": 1, "best": 0, "mean": 14}.items()
    assert (modes["easy"]["best"], modes["easy"]["mean"]) == (max(points, 595), (points + 595) / 2)
    assert modes["hard"].items() >= {"played": 0, "cleared": 0, "best": None, "mean": None}.items()


def test_history_is_newest_first_and_filters_by_mode_and_status(api, rival, hole, clock):
    finished, expired = api.play(CLEAR)["id"], api.start()["id"]
    clock.shift(timedelta(days=1))
    playing, easy = api.start()["id"], api.start("/games", mode="easy", shuffle="plain")["id"]
    round_ = api.start("/rounds", mode="round_standard")["id"]
    rival.start()

    assert ids(api.get("/me/games")) == [easy, playing, expired, finished]
    assert ids(api.get("/me/games", status="playing")) == [easy, playing]
    assert ids(api.get("/me/games", status="playing", mode="daily")) == [playing]
    assert ids(api.get("/me/games", status="expired")) == [expired]
    assert ids(api.get("/me/games", status="finished")) == [finished]
    assert ids(api.get("/me/rounds", status="playing")) == [round_]
    assert ids(api.get("/me/rounds", status="expired")) == []
    assert problem(api.get("/me/games", status="won")) == (400, "invalid")


def test_paging_misses_no_game_among_those_started_at_one_instant(api):
    games = GameFactory.create_batch(205, player=api.player, started_at=timezone.now())
    assert len(ids(api.get("/me/games"))) == 50
    first = api.get("/me/games", limit=1000)
    listed = ids(first) + ids(api.get(first.json()["next"]))
    assert len(ids(first)) == 200
    assert sorted(listed) == sorted(str(game.pk) for game in games)


def test_the_export_withholds_a_review_while_its_layout_is_secret(api, clock):
    game = GameFactory(player=api.player)
    ok(api.submit({"id": game.pk}, LINES[WORST]))
    ok(api.get(f"/games/{game.pk}/review"))
    hole = HoleFactory(date=date(2027, 1, 6))
    assert ok(api.get("/me/export"))["reviews"] == []
    clock.move_to(hole.final_at)
    assert len(ok(api.get("/me/export"))["reviews"]) == 1


def test_the_export_has_everything_but_secrets_and_other_players(api, rival, hole):
    game = api.play(CLEAR)
    del game["standing"], game["week"]
    round_ = api.start("/rounds", mode="round_standard")
    rival.post("/clubs/join", invite_code=api.start("/clubs", name="Links")["invite_code"])

    response = api.get("/me/export")
    export = ok(response)
    assert export["player"].items() >= ok(api.get("/me")).items()
    assert (export["games"], export["rounds"]) == ([game], [round_])
    assert {entry["period"]: entry["score"] for entry in export["entries"]} == {
        "2027-01-05": 0,
        "2027-W01": 15,
        "2027-01": 15,
        "all": 15,
    }
    assert ([club["name"] for club in export["clubs"]], len(export["devices"])) == (["Links"], 1)
    for secret in (api.token, api.player.password, rival.player.username):
        assert secret.encode() not in response.content
