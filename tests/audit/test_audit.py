import tracemalloc
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from daily.models import Hole
from golf.models import Game, Handicap, Round
from leaderboards import moderation
from leaderboards.audit import players as audit
from leaderboards.models import Entry, ScoreCount, Withdrawal
from profiles import banning
from tests.factories import GameFactory, PlayerFactory
from tests.support.api import Api, at_once, ok, problem
from tests.support.coaching import analysed_medal
from tests.support.deals import CLEAR, LINES, WORST, line_for

MIDDLING = sorted(LINES)[len(LINES) // 2]
BANDS = "daily:all/bands"


def run(*arguments):
    """The exit status of `golf manage audit`, and what it printed."""
    out = StringIO()
    try:
        call_command("audit", *arguments, stdout=out)
    except CommandError as error:
        return error.returncode, out.getvalue()
    return 0, out.getvalue()


def found_then_repaired(words):
    status, report = run()
    assert (status, words in report) == (1, True), report
    assert run() == (status, report), "a plain audit changes nothing"
    status, report = run("--rebuild")
    assert (status, "Repaired" in report) == (0, True), report
    assert run()[1].endswith("No differences.\n")


def board(mode="daily"):
    body = ok(Api(PlayerFactory()).get(f"/leaderboards/{mode}"))
    assert body["players"] == len(body["results"])
    return [(row["rank"], row["player"]["username"], row["score"]) for row in body["results"]]


def play_round(api):
    round_ = api.start("/rounds", mode="round_standard", shuffle="plain")
    for _ in range(9):
        game = api.start(f"/rounds/{round_['id']}/games")
        ok(api.submit(game, line_for(game)))
    return Round.objects.get(pk=round_["id"])


@pytest.fixture
def best(hole, api, rival):
    """The clear that puts `api` first. Their next best is the worst score, behind the rival."""
    api.play(LINES[WORST])
    rival.play(LINES[MIDDLING])
    return Game.objects.filter(pk=api.play(CLEAR)["id"])


def delete_counts():
    for count in ScoreCount.objects.all():
        count.delete()


def test_honest_play_of_every_kind_is_clean(best, api, rival):
    play_round(api)
    easy = rival.start("/games", mode="easy", shuffle="plain")
    ok(rival.submit(easy, line_for(easy)))
    ok(rival.save(rival.start(), CLEAR[:4]))
    moderation.set_voided(best.get(), True)
    banning.set_banned(rival.player, True)
    assert run() == (0, "Checked: players 2, games 14, rounds 1, entries 8.\nNo differences.\n")


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda best: best.update(score=-9), "has score -9, and its replay gives 0"),
        (lambda best: best.update(cleared=False), "has cleared False"),
        (lambda best: best.update(ranked_on=None), "has ranked_on None"),
        (lambda best: Entry.objects.all().delete(), "has no entry"),
        (lambda best: Entry.objects.update(sort_key=-3), "has sort key -3"),
        (lambda best: Entry.objects.filter(days=None).update(board="easy:all"), "earn no entry"),
        (lambda best: Entry.objects.filter(days=1).update(days=2), "from 2 days"),
        (lambda best: Entry.objects.filter(month_points=15).update(month_points=9), "worth 9"),
        (lambda best: ScoreCount.objects.filter(board=BANDS).delete(), "-50 is 0, and its entries"),
        (lambda best: ScoreCount.objects.filter(board=BANDS).update(players=5), "-50 is 5"),
        (lambda best: ScoreCount.objects.update(players=7), "is 7, and its entries number 1"),
        (lambda best: ScoreCount.objects.update(players=0), "is 0, and its entries number 1"),
        (lambda best: delete_counts(), "is 0, and its entries number 1"),
        (lambda best: Withdrawal.objects.create(board="daily:2027-01-05"), "is not voided"),
        (lambda best: Withdrawal.objects.create(board="easy:all"), "has no hole"),
    ],
)
def test_damage_is_reported_and_a_rebuild_restores_the_board(best, damage, words):
    before = board()
    damage(best)
    found_then_repaired(words)
    assert board() == before


UNSOUND = [
    ({"moves": "1111"}, "does not replay: Move 1"),
    ({"moves": "x"}, "which is no move"),
    ({"moves": "5D"}, "stops before the hole is over"),
    ({"deal": "AS"}, "unreadable deal"),
    ({"rules": "house"}, "unknown mode or rules"),
]


@pytest.mark.parametrize(("damage", "words"), UNSOUND)
def test_a_game_that_does_not_replay_never_ranks_again(best, api, rival, damage, words):
    best.update(**damage)
    found_then_repaired(words)
    moderation.set_voided(best.defer("deal").get(), False)
    assert board() == [(1, rival.player.username, MIDDLING), (2, api.player.username, WORST)]


@pytest.mark.parametrize(("damage", "words"), UNSOUND)
def test_a_damaged_game_leaves_the_rest_of_its_players_record_usable(best, api, damage, words):
    path = f"/games/{best.get().pk}"
    best.update(**damage)
    found_then_repaired(words)
    for hidden in (api.get(path), api.get(f"{path}/review"), api.post(f"{path}/hint")):
        assert problem(hidden) == (404, "not_found")
    assert [game["moves"] for game in ok(api.get("/me/games"))["results"]] == [LINES[WORST]]
    assert [game["moves"] for game in ok(api.get("/me/export"))["games"]] == [LINES[WORST]]
    assert best.filter(**damage).exists()
    assert api.delete("/me").status_code == 204


def damage_a_game_in_progress(api, mode):
    api.start(f"/{mode}/today/games")
    Game.objects.update(deal="AS")
    found_then_repaired("unreadable deal")


def test_a_damaged_daily_game_makes_way_for_a_new_one(hole, api):
    damage_a_game_in_progress(api, "daily")
    assert ok(api.post("/daily/today/games"), 201)["status"] == "playing"


def test_a_damaged_medal_game_is_still_the_one_attempt(medal, api):
    damage_a_game_in_progress(api, "medal")
    assert problem(api.post("/medal/today/games")) == (409, "closed")


def test_a_mended_game_can_be_restored(best):
    before = board()
    best.update(moves="1111")
    found_then_repaired("does not replay")
    best.update(moves=CLEAR)
    found_then_repaired("has ranked_on None and damaged True")
    moderation.set_voided(best.get(), False)
    assert board() == before


@pytest.mark.parametrize("mode", ["daily", "medal"])
def test_a_mended_game_stays_out_if_another_has_taken_its_place(api, clock, mode):
    same_hole = {"player": api.player, "mode": mode, "date": "2027-01-05"}
    mended = GameFactory(damaged=True, voided=True, **same_hole)
    GameFactory(**same_hole)
    assert run("--rebuild")[0] == run()[0] == 0
    assert Game.objects.get(damaged=True) == mended


def test_a_game_in_progress_keeps_the_legal_part_of_its_line(db):
    game = GameFactory(moves="5D7777")
    found_then_repaired("does not replay: Move 3")
    game.refresh_from_db()
    assert (game.moves, game.voided) == ("5D", False)


@pytest.mark.parametrize("damage", [{"score": -99}, {"score": None, "finished_at": None}])
def test_a_round_is_totalled_again(api, damage):
    total = play_round(api).score
    Round.objects.update(**damage)
    found_then_repaired(f"its replay gives {total}")
    assert board("round_standard") == [(1, api.player.username, total)]


def test_a_round_with_a_hole_that_does_not_replay_leaves_the_boards(api):
    play_round(api).games.filter(number=4).update(moves="")
    found_then_repaired("8 of its holes replay")
    assert board("round_standard") == []
    assert ok(api.get("/me/rounds"))["results"] == ok(api.get("/me/export"))["rounds"] == []


def test_a_round_in_progress_with_a_damaged_hole_never_ranks(api):
    path = f"/rounds/{api.start('/rounds', mode='round_standard', shuffle='plain')['id']}"
    for _ in range(8):
        game = api.start(f"{path}/games")
        ok(api.submit(game, line_for(game)))
    last = api.start(f"{path}/games")
    Game.objects.filter(number=4).update(deal="AS")
    found_then_repaired("has a hole that does not replay")
    assert problem(api.get(path)) == (404, "not_found")
    assert ok(api.submit(last, line_for(last)))["standing"] is None
    assert run()[0] == 0


def test_a_voided_hole_has_its_board_withdrawn(best):
    Hole.objects.update(voided=True)
    found_then_repaired("is not withdrawn")
    assert board() == []


def test_every_player_is_checked_once_whatever_the_batch_size(hole, monkeypatch):
    for games in (0, 5, 1, 0, 2, 1, 0):
        player = Api(PlayerFactory())
        for _ in range(games):
            player.play(CLEAR)
    Game.objects.update(score=1)
    whole = sorted(run()[1].splitlines())
    assert len(whole) == 9 + 1
    for size in (1, 2, 3):
        monkeypatch.setattr(audit, "BATCH", size)
        assert sorted(run()[1].splitlines()) == whole


@pytest.mark.exhaustive
def test_queries_go_by_the_batch_and_memory_does_not_grow(db, monkeypatch):
    monkeypatch.setattr(audit, "BATCH", 200)

    def grow_to(size):
        names = map(str, range(Player.objects.count(), size))
        players = [Player(username=name, name_key=name, name_shape=name) for name in names]
        Game.objects.bulk_create(
            GameFactory.build(player=player) for player in Player.objects.bulk_create(players)
        )
        tracemalloc.start()
        assert run()[0] == 0
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    small, large = grow_to(400), grow_to(4000)
    assert large < 2 * small
    with CaptureQueriesContext(connection) as queries:
        run()
    assert len(queries) < 9 * 21


def test_a_score_that_lands_in_the_middle_of_a_batch_is_no_difference(hole, api):
    game, landed = api.start(), []

    def submit_before_entries_are_read(execute, sql, *rest):
        if "leaderboards_entry" in sql and not landed:
            landed.append(True)
            ok(api.submit(game, CLEAR))
        return execute(sql, *rest)

    with connection.execute_wrapper(submit_before_entries_are_read):
        assert run()[0] == 0
    assert Entry.objects.filter(board=hole.board).count() == 1


@pytest.mark.exhaustive
@pytest.mark.parametrize("rebuilding", [False, True])
def test_it_runs_while_players_submit(transactional_db, hole, rebuilding):
    players, scores = [Api(PlayerFactory()) for _ in range(4)], sorted(LINES, reverse=True)
    for player in players:
        player.play(LINES[WORST])
    if rebuilding:
        Entry.objects.all().delete()
        ScoreCount.objects.update(players=9)
    playing = set(players)

    def improve(player):
        try:
            for score in scores:
                player.play(LINES[score])
        finally:
            playing.remove(player)

    def audit_throughout():
        statuses = [run(*["--rebuild"] * rebuilding)[0]]
        while playing:
            statuses.append(run()[0])
        return set(statuses)

    calls = [lambda player=player: improve(player) for player in players]
    assert at_once(audit_throughout, *calls)[0] == {0}
    assert run()[0] == 0
    assert [(rank, score) for rank, _, score in board()] == [(1, 0)] * 4


def test_a_stale_handicap_is_refreshed(api):
    analysed_medal(api.player, days_ago=2, given_away=3)
    Handicap.objects.create(player=api.player, value=7)
    found_then_repaired("the handicap is 7.0, and the analyses give 3.0")
    assert Handicap.objects.get().value == 3
