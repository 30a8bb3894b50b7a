"""A hole of a match: the stock turns for everyone at once."""

from concurrent.futures import Future, ThreadPoolExecutor
from uuid import UUID

import pytest

from golf import engine
from golf.engine import players
from golf.models import Game
from matches import changing
from matches.changing import work_out_bots
from matches.models import Match
from tests.matches.players import Golfer, begin, column, play_hole
from tests.support.api import ok, problem
from tests.support.deals import CLEAR, DEAL, LINES, WORST, played_out
from tests.support.waiting import wait_for

ALL_TURNS = "D" * 16


def test_the_card_turns_only_when_the_last_player_is_ready(ana, ben):
    begin(ana, ben)
    waiting = ana.ready("5")
    assert (waiting["turned"], waiting["game"]["moves"]) == (0, "5")
    assert waiting["game"]["deal"]["stock"] == [None] * 16
    assert column(ben.look(), "ready") == [True, False]
    assert column(ben.look(), "cards_left") == [35, 35]

    turned = ben.ready()
    assert turned["game"]["deal"]["stock"] == [DEAL.stock[0], *[None] * 15]
    assert (turned["turned"], turned["game"]["moves"], ana.look()["game"]["moves"]) == (
        1,
        "D",
        "5D",
    )
    assert column(turned, "ready") == [False, False]
    assert column(turned, "cards_left") == [34, 35]


def test_the_lowest_total_wins_and_equal_totals_share_a_place(ana, ben, cat, stranger):
    dan = Golfer("Dan", as_guest=True)
    begin(ana, ben, cat, dan)
    lines = {ana: LINES[WORST], ben: CLEAR, cat: CLEAR, dan: LINES[WORST]}
    match = play_hole(lines)
    assert match["status"] == "finished"
    assert column(match, "scores") == [[WORST], [0], [0], [WORST]]
    assert column(match, "place") == [3, 1, 1, 3]
    stored = [ok(stranger.get(f"/games/{game}")) for (game,) in column(match, "games")]
    assert [game["moves"] for game in stored] == list(lines.values())
    assert [game["result"]["strokes"] for game in stored] == column(match, "total")
    assert ok(stranger.get(f"/games/{stored[0]['id']}/review"))["best_strokes"] <= 0


def test_a_ready_can_be_sent_again_before_and_after_the_turn(ana, ben):
    begin(ana, ben)
    first = ana.ready("5")
    assert ok(ana.send_ready("5")) == first
    ben.ready()
    after = ana.look()
    assert ok(ana.send_ready("5")) == after
    assert not ana.seat()["ready"]


def test_a_ready_can_be_sent_again_when_the_next_hole_has_been_dealt(ana, ben, course):
    begin(ana, ben, holes=3)
    between = play_hole({ana: CLEAR, ben: CLEAR})
    course.move_to(between["next_hole_at"])
    assert ok(ana.send_ready(CLEAR, between["game"])) == ana.look()
    assert (ana.look()["hole"], ana.seat()["ready"]) == (2, False)
    assert problem(ana.send_ready("", between["game"])) == (409, "conflict")


@pytest.mark.parametrize("route", ["ready", "moves"])
def test_a_line_cannot_change_once_it_is_committed_or_overtaken(ana, ben, route):
    game = begin(ana, ben)["game"]

    def send(line):
        return ana.send_ready(line) if route == "ready" else ana.save(game, line)

    ana.ready("5")
    assert problem(send("")) == (409, "conflict")
    ben.ready()
    for line in ("", "D", "55"):
        assert problem(send(line)) == (409, "conflict")
    assert ana.look()["game"]["moves"] == "5D"


def test_a_client_never_turns_the_stock_nor_gets_a_hint_nor_submits(ana, ben):
    game = begin(ana, ben)["game"]
    for line in ("D", "5D", "D2", ALL_TURNS, CLEAR):
        assert problem(ana.save(game, line)) == (409, "sealed")
        assert problem(ana.send_ready(line)) == (409, "sealed")
        assert problem(ana.submit(game, line)) == (409, "sealed")
    assert problem(ana.submit(game, "5")) == (409, "sealed")
    assert problem(ana.post(f"/games/{game['id']}/hint")) == (409, "sealed")
    assert problem(ana.post("/games", mode="match")) == (400, "invalid")
    assert ana.look()["game"] == game


def test_plays_since_the_last_card_can_be_saved_and_undone_unseen(ana, ben):
    game = begin(ana, ben)["game"]
    seen = ben.get(f"/matches/{ben.match_id}")
    own_etag = ana.get(f"/matches/{ana.match_id}")["ETag"]
    assert ok(ana.save(game, "5", version=0))["version"] == 1
    assert ana.get(f"/matches/{ana.match_id}")["ETag"] != own_etag
    again = ben.request("get", f"/matches/{ben.match_id}", headers={"If-None-Match": seen["ETag"]})
    assert (again.status_code, ben.look()) == (304, seen.json())
    assert problem(ana.save(game, "", version=0)) == (409, "conflict")
    assert problem(ana.save(game, "51")) == (422, "illegal_move")
    assert ok(ana.save(game, ""))["moves"] == ""


def test_the_etag_follows_the_match_and_not_the_time(ana, ben, course):
    begin(ana, ben)
    url = f"/matches/{ana.match_id}"
    known = {"If-None-Match": ana.get(url)["ETag"]}
    course.shift(3)
    assert ana.request("get", url, headers=known).status_code == 304
    ben.ready()
    assert ana.request("get", url, headers=known).status_code == 200


def test_after_the_last_card_a_line_must_end_the_hole(ana, ben):
    begin(ana, ben)
    play_hole({ana: CLEAR, ben: CLEAR}, until=16)
    assert problem(ana.send_ready(CLEAR[:-1])) == (422, "unfinished")
    assert ok(ana.send_ready(CLEAR))["game"]["status"] == "finished"


def test_a_ready_for_a_game_that_is_not_yours_or_not_in_a_match_is_not_found(ana, ben):
    game = begin(ana, ben)["game"]
    practice = ben.start("/games", mode="practice", shuffle="plain")
    assert problem(ben.send_ready("", game)) == (404, "not_found")
    assert problem(ben.send_ready("", practice)) == (404, "not_found")


@pytest.mark.parametrize("rules", list(engine.RULE_SETS))
def test_bots_play_their_habits_and_are_shown_a_run_at_a_time(ana, stranger, rules):
    rule_set = engine.RULE_SETS[rules]
    match = begin(ana, bots=["novice", "regular"], rules=rules)
    assert column(match, "bot") == [None, "novice", "regular"]
    assert column(match, "player")[1:] == [None, None]
    novice = engine.replay(DEAL, rule_set)
    for _ in range(5):
        assert column(match, "cards_left")[1] == novice.cards_left
        assert column(match, "scores") == column(match, "games") == [[], [], []]
        while (move := novice.legal_moves[0]) != "D":
            novice = novice.play(move)
        novice, match = novice.play("D"), ana.ready()

    match = play_hole({ana: played_out(DEAL, rule_set)})
    ends = [players.play_out(DEAL, rule_set, habit) for habit in (players.first, players.longest)]
    assert column(match, "total")[1:] == [end.strokes for end in ends]
    replay = ok(stranger.get(f"/games/{match['players'][2]['games'][0]}"))
    assert replay["player"]["username"] == "Regular (bot)"
    assert engine.replay(DEAL, rule_set, replay["moves"]) == ends[1]


def test_match_is_a_mode_like_the_others(ana, ben):
    begin(ana, ben)
    match = play_hole({ana: CLEAR, ben: CLEAR})
    assert ok(ana.get("/me/games"))["results"] == [match["game"]]
    assert ok(ana.get("/me/export"))["games"] == [match["game"]]
    assert ok(ana.get("/me/games", mode="match"))["results"] == [match["game"]]
    assert ok(ana.get("/me/stats"))["modes"]["match"]["played"] == 1
    assert problem(ana.post("/games", mode="match")) == (400, "invalid")
    catalogue = ok(ana.get("/modes"))
    assert [mode["mode"] for mode in catalogue["modes"] if mode["live"]] == ["match"]
    assert catalogue["matches"]["bots"] == ["novice", "regular", "pro"]


def test_only_a_few_requests_wait_for_a_bot_and_the_rest_are_answered_at_once(monkeypatch):
    match, job = Match(), Future()
    monkeypatch.setitem(changing._bot_jobs, match.pk, job)
    monkeypatch.setattr(changing, "BOT_PATIENCE_SECONDS", 600)
    with ThreadPoolExecutor(10) as threads:
        waits = [threads.submit(changing.after_bots, match) for _ in range(10)]
        try:
            wait_for(lambda: sum(wait.done() for wait in waits) == 6, "all but four to go on")
        finally:
            job.set_result(None)


def test_the_pro_follows_the_hints_and_no_card_turns_until_it_has_decided(ana, course):
    begin(ana, bots=["pro"])  # Nothing is committed in this test, so no thread starts on the line.
    assert column(ana.ready(), "ready") == [True, False]
    course.shift(60)
    assert ana.look()["turned"] == 0
    work_out_bots(UUID(ana.match_id))
    assert ana.look()["turned"] == 1

    line = Game.objects.get(bot="pro").moves
    for made in range(0, len(line), 9):
        assert (
            engine.hint(engine.replay(DEAL, engine.STANDARD, line[:made]).view).move == line[made]
        )
