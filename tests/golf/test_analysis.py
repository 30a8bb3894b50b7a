from datetime import timedelta

import pytest
from django.utils import timezone

from daily import curating
from golf import engine
from golf.coaching import analyses, analysis_queue, handicaps, solver_process
from golf.engine import ANALYSIS_VERSION
from golf.engine.players import line_of, longest
from golf.models import Analysis, Game, Handicap
from golf.tasks import queue_missing_analyses
from leaderboards import moderation, ranking
from tests.factories import GameFactory, PlayerFactory
from tests.support.api import ok, problem
from tests.support.coaching import analyse_queue, analysed_medal, finished_game, play_medal
from tests.support.deals import CLEAR, DEAL, LINES, played_out


def get(api, game_id):
    return api.get(f"/games/{game_id}/analysis")


def test_a_medal_player_gets_202_and_then_the_analysis_before_anyone_else(api, rival, medal, clock):
    game = play_medal(api, CLEAR)
    waiting = get(api, game["id"])
    assert (waiting.status_code, waiting["Retry-After"]) == (202, "1")
    analyses.analyse_next()

    analysis = ok(get(api, game["id"]))
    assert analysis["expected"] + analysis["given_away"] + analysis["luck"] == pytest.approx(0)
    assert analysis["given_away"] == pytest.approx(sum(d["cost"] for d in analysis["decisions"]))
    assert all(CLEAR[each["index"]] == each["move"] for each in analysis["decisions"])
    assert problem(get(rival, game["id"])) == (404, "not_found")
    clock.move_to(medal.final_at)
    assert ok(get(rival, game["id"])) == analysis


def test_a_game_on_a_stock_that_its_player_had_turned_is_marked_as_knowing_it(api, rival):
    now = timezone.now()
    GameFactory(player=api.player, moves="5", started_at=now - timedelta(hours=3))
    finished_game(rival.player, started_at=now - timedelta(hours=3))
    first = finished_game(api.player, started_at=now - timedelta(hours=2))
    second = finished_game(api.player, started_at=now)
    for status in 202, 200:
        answers = [get(api, game.pk) for game in (first, second)]
        assert {answer.status_code for answer in answers} == {status}
        assert [answer.json()["knew_stock"] for answer in answers] == [False, True]
        analyse_queue()


@pytest.mark.parametrize(
    ("saves", "claim", "knew"),
    [(["5D", "5D2", "5D"], {}, False), (["5D", "5"], {}, True), ([], {"knew_stock": True}, True)],
)
def test_a_turn_taken_back_is_knowing_the_stock_whether_saved_or_told(api, saves, claim, knew):
    game = {"id": GameFactory(player=api.player).pk}
    for line in saves:
        ok(api.save(game, line))
    ok(api.submit(game, CLEAR, **claim), 201)
    assert get(api, game["id"]).json()["knew_stock"] is knew
    assert ok(api.get("/me/export"))["looked_ahead"] == [{"game": str(game["id"])}] * knew


def test_nobody_can_claim_to_have_known_a_medals_stock(api, medal):
    game = play_medal(api, CLEAR)
    ok(api.submit(game, CLEAR, knew_stock=True))
    assert get(api, game["id"]).json()["knew_stock"] is False


def test_an_unfinished_game_is_422_and_queues_nothing(api):
    game = GameFactory(player=api.player, moves="5D")
    assert problem(get(api, game.pk)) == (422, "unfinished")
    assert not Analysis.objects.exists()


def test_a_full_queue_refuses_only_new_games_that_are_not_sealed(api, medal, monkeypatch):
    monkeypatch.setattr(analysis_queue, "MAX_ASKED_FOR", 1)
    first, second = finished_game(api.player), finished_game(api.player)
    assert get(api, first.pk).status_code == get(api, first.pk).status_code == 202
    refusal = get(api, second.pk)
    assert problem(refusal) == (503, "unavailable")
    assert refusal["Retry-After"]
    assert get(api, play_medal(api, CLEAR)["id"]).status_code == 202


def test_one_caller_holds_only_a_share_of_the_queue_and_is_served_in_turn(api, rival):
    games = [finished_game(api.player, mode="daily") for _ in range(5)]
    theirs = finished_game(rival.player)
    assert {get(api, game.pk).status_code for game in games} == {202}
    assert get(rival, theirs.pk).status_code == 202
    queued = Analysis.objects.order_by("queued_at").values_list("game", flat=True)
    assert list(queued) == [games[0].pk, games[1].pk, theirs.pk]
    for _ in range(3):
        analyse_queue()
        answers = [get(api, game.pk).status_code for game in games]
    assert answers == [200] * 5


def test_a_medal_counts_towards_the_handicap_without_being_asked_for(api, rival, medal):
    assert ok(api.get("/me/stats"))["handicap"] == {"value": None, "holes": 0, "trend": []}
    club = api.start("/clubs", name="Fore")
    ok(rival.post("/clubs/join", invite_code=club["invite_code"]))
    game = play_medal(api, CLEAR)
    analyse_queue()

    given_away = ok(get(api, game["id"]))["given_away"]
    assert ok(api.get("/me/stats"))["handicap"]["value"] == given_away > 0
    for shown in (ok(rival.get(f"/clubs/{club['id']}")), ok(rival.get("/clubs"))["results"][0]):
        assert [member["handicap"] for member in shown["members"]] == [given_away, None]
    assert "handicap" not in ok(rival.get(f"/players/{api.player.pk}"))

    moderation.set_voided(Game.objects.get(), True)
    assert ok(api.get("/me/stats"))["handicap"]["value"] is None
    assert not Handicap.objects.exists()


def test_a_handicap_is_the_mean_of_the_last_twenty_sealed_holes(api, clock):
    for day in range(25):
        analysed_medal(api.player, days_ago=25 - day, given_away=day)
    Analysis.objects.create(game=finished_game(api.player), version=1, given_away=99)
    handicap = ok(api.get("/me/stats"))["handicap"]
    assert (handicap["value"], handicap["holes"]) == (14.5, 20)
    assert (handicap["trend"][0], handicap["trend"][-2:]) == (2.5, [13.5, 14.5])


def test_a_voided_hole_leaves_statistics_and_handicaps_until_it_is_restored(
    api, clock, django_capture_on_commit_callbacks
):
    analysed_medal(api.player, days_ago=1, given_away=2)
    game = analysed_medal(api.player, days_ago=2, given_away=8)
    ranking.rebuild_entries(api.player)
    for voided, played, handicap in ((True, 1, 2), (False, 2, 5)):
        with django_capture_on_commit_callbacks(execute=True):
            curating.set_voided(game.hole, voided)
        stats = ok(api.get("/me/stats"))
        medals = stats["modes"]["medal"]
        assert (medals["played"], medals["days"]["played"]) == (played, played)
        assert stats["handicap"]["value"] == Handicap.objects.get().value == handicap
        assert stats["streak"]["best"] == 2
        assert ok(api.get(f"/games/{game.pk}"))["hole_voided"] == voided


def test_old_holes_are_read_only_for_a_player_with_too_few_recent_ones(
    api, rival, clock, django_assert_num_queries
):
    for days_ago in range(1, 21):
        analysed_medal(api.player, days_ago=days_ago, given_away=1)
    for player in (api.player, rival.player):
        analysed_medal(player, days_ago=400, given_away=6)
    analysed_medal(rival.player, days_ago=1, given_away=2)
    with django_assert_num_queries(2):  # The recent holes, and the handicap.
        handicaps.refresh([api.player.pk])
    handicaps.refresh([api.player.pk, rival.player.pk])
    stored = dict(Handicap.objects.values_list("player", "value"))
    assert stored == {api.player.pk: 1, rival.player.pk: 4}


def test_a_hole_costs_the_same_queries_for_few_players_or_many(
    db, clock, monkeypatch, django_assert_max_num_queries
):
    # A kept analyst would go on to cover every position of the hole, which takes seconds.
    monkeypatch.setattr(solver_process, "_kept_analyst", solver_process._analyst)
    for line in LINES.values():
        finished_game(PlayerFactory(), line, mode="medal", date=timezone.now().date())
    queue_missing_analyses()
    with django_assert_max_num_queries(12):
        analyse_queue()
    assert Analysis.objects.filter(version=ANALYSIS_VERSION).count() == len(LINES) > 12


def test_an_analysis_by_an_earlier_method_is_worked_out_again(api, clock, monkeypatch):
    asked, unasked = (analysed_medal(api.player, days_ago=days, given_away=99) for days in (1, 2))
    for module in (engine, analysis_queue):
        monkeypatch.setattr(module, "ANALYSIS_VERSION", ANALYSIS_VERSION + 1)
    assert get(api, asked.pk).status_code == 202
    queue_missing_analyses()
    analyse_queue()
    assert ok(get(api, unasked.pk))["given_away"] < 99


def test_a_batch_whose_process_died_is_taken_over(api, clock):
    game = finished_game(api.player, mode="daily")
    get(api, game.pk)
    Analysis.objects.update(claimed_at=timezone.now())
    analyse_queue()
    assert get(api, game.pk).status_code == 202
    clock.shift(analyses.CLAIM_TIME + timedelta(seconds=1))
    analyse_queue()
    ok(get(api, game.pk))


@pytest.mark.parametrize("damage", [{"moves": "111"}, {"deal": "junk"}, {"rules": "none"}])
def test_a_game_that_cannot_be_replayed_does_not_hold_up_the_queue(api, damage):
    broken, sound = (finished_game(api.player, mode="daily") for _ in range(2))
    get(api, broken.pk), get(api, sound.pk)
    Game.objects.filter(pk=broken.pk).update(**damage)
    analyse_queue()
    assert list(Analysis.objects.values_list("game", "priority")) == [(sound.pk, None)]


def test_a_player_who_leaves_while_their_game_is_analysed_leaves_nothing(api, medal, monkeypatch):
    play_medal(api, CLEAR)

    def leave_meanwhile(function, *arguments):
        assert api.delete("/me").status_code == 204
        return function(*arguments)

    monkeypatch.setattr(analyses, "in_background", leave_meanwhile)
    analyses.analyse_next()
    assert not Analysis.objects.exists()
    assert not Handicap.objects.exists()


def test_analyses_are_exported_and_deleted(api, medal):
    game = play_medal(api, CLEAR)
    analyse_queue()
    export = ok(api.get("/me/export"))
    [exported] = export["analyses"]
    assert exported | {"knew_stock": False} == ok(get(api, game["id"])) | {"game": game["id"]}
    assert export["stats"]["handicap"]["holes"] == 1
    assert api.delete("/me").status_code == 204
    assert not Analysis.objects.exists()
    assert not Handicap.objects.exists()


@pytest.mark.exhaustive
def test_later_players_on_a_shared_hole_need_no_new_forecast(monkeypatch):
    later = line_of(DEAL, engine.STANDARD, longest)
    alone = engine.analyse(DEAL, engine.STANDARD, later)
    # Someone who only turns the stock makes the forecasts cover the tallest columns.
    for earlier in (CLEAR, played_out()):
        solver_process.analyse_lines(DEAL.code, "standard", [earlier], True)
    monkeypatch.setattr("golf.engine.analysis.Forecast", None)
    [(analysis, _)] = solver_process.analyse_lines(DEAL.code, "standard", [later], True)
    assert analysis == alone
