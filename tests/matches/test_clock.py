"""The shot clock, players who go away, and players who leave."""

from datetime import datetime

from golf import engine
from golf.engine import players
from golf.models import Analysis
from matches.models import Match
from matches.state import SETTLING
from matches.tasks import run_clocks
from tests.matches.players import begin, column, play_hole
from tests.support.api import ok, problem
from tests.support.deals import CLEAR, DEAL, LINES, WORST

LEFTMOST = players.play_out(DEAL, engine.STANDARD, players.first)


def seconds_left(match, field="turns_at"):
    ends, now = (datetime.fromisoformat(match[name]) for name in (field, "now"))
    return (ends - now).total_seconds()


def run_down(golfer, clock):
    match = golfer.look()
    clock.move_to(match["turns_at"] or match["next_hole_at"])
    clock.shift(SETTLING if match["turns_at"] else 0)
    return golfer.look()


def test_the_first_card_gets_double_and_a_saved_line_stands(ana, ben, course):
    match = begin(ana, ben, seconds=7)
    assert seconds_left(match) == 14
    ok(ana.save(match["game"], "5"))
    course.shift(13.9)
    assert ana.look()["turned"] == 0
    match = run_down(ana, course)
    assert (match["turned"], match["game"]["moves"], seconds_left(match)) == (1, "5D", 7)


def test_a_match_that_nobody_moved_on_loses_one_clock_at_most(ana, ben, course):
    begin(ana, ben)
    course.shift(3 * 60 * 60)
    run_clocks()
    match = ben.look()
    assert (match["turned"], seconds_left(match), column(match, "away")) == (1, 20, [False, False])


def test_a_late_line_is_refused_and_the_card_stays_turned(ana, ben, course):
    game = begin(ana, ben)["game"]
    course.shift(41)
    assert problem(ana.send_ready("5", game)) == (409, "conflict")
    assert Match.objects.get().hole.turned == 1
    course.shift(21)
    assert problem(ana.save(game, "D2")) == (409, "conflict")
    assert Match.objects.get().hole.turned == 2


def test_after_the_last_card_the_server_plays_the_leftmost_cards(ana, ben, course):
    begin(ana, ben)
    play_hole({ana: CLEAR, ben: CLEAR}, until=16)
    ben.follow(CLEAR)
    match = run_down(ana, course)
    assert (match["status"], match["game"]["status"]) == ("finished", "finished")
    assert match["game"]["moves"] == CLEAR


def test_three_missed_clocks_make_a_player_away_until_they_act(ana, ben, course):
    begin(ana, ben)
    for missed in range(3):
        assert not ben.seat()["away"]
        assert ana.ready()["turned"] == missed
        run_down(ana, course)
    assert column(ana.look(), "away") == [False, True]
    assert ana.ready()["turned"] == 4

    before, game = ana.look(), ben.look()["game"]
    ok(ben.save(game, game["moves"]))
    assert ana.look() == before
    waiting = ana.ready()
    assert (waiting["turned"], column(waiting, "away")) == (4, [False, False])


def test_missed_clocks_count_only_in_a_row(ana, ben, course):
    begin(ana, ben)
    for _ in range(2):
        for _ in range(2):
            ana.ready(), run_down(ana, course)
        ana.ready(), ben.ready()
    assert not ben.seat()["away"]


def test_with_everyone_away_the_full_clock_runs_and_a_whole_hole_of_it_cancels(ana, course):
    match = begin(ana, bots=["novice"], holes=9)
    while match["status"] == "playing":
        before, match = match, run_down(ana, course)
        assert match["turned"] <= before["turned"] + 1
    assert (match["status"], match["hole"], column(match, "place")) == ("cancelled", 2, [None] * 2)
    assert match["game"]["status"] == "finished"


def test_the_sweep_ends_a_match_that_nobody_looks_at(ana, ben, course):
    begin(ana, ben)
    for _ in range(17):
        course.shift(45)
        run_clocks()
    assert Match.objects.get().status == "finished"


def test_the_next_hole_is_dealt_within_ten_seconds(ana, ben, course):
    begin(ana, ben, holes=3)
    between = play_hole({ana: CLEAR, ben: LINES[WORST]})
    assert (between["status"], column(between, "scores")) == ("playing", [[0], [WORST]])
    assert column(between, "place") == [None, None]
    assert 0 < seconds_left(between, "next_hole_at") < 10
    match = run_down(ana, course)
    assert (match["hole"], match["turned"], seconds_left(match)) == (2, 0, 40)
    assert match["game"]["deal"] == ben.look()["game"]["deal"] != between["game"]["deal"]
    assert column(match, "cards_left") == [35, 35]


def test_a_leavers_line_is_played_out_only_when_the_hole_has_ended(ana, ben, cat):
    begin(ana, ben, cat)
    ben.follow(LINES[WORST]), cat.follow(LINES[WORST])
    ana.leave()
    left = ana.look()
    assert (left["turned"], left["host"]) == (1, str(ben.player.pk))
    assert (left["game"]["moves"], left["game"]["status"]) == ("", "playing")
    assert problem(ana.send_ready("5")) == (409, "closed")

    match = play_hole({ben: LINES[WORST], cat: LINES[WORST]})
    assert column(match, "total") == [LEFTMOST.strokes, WORST, WORST]
    assert column(match, "place") == [3, 1, 1]


def test_leavers_share_last_place_and_the_last_player_wins(ana, ben, cat):
    begin(ana, ben, cat, holes=9)
    ben.leave(), ana.leave(), ana.leave()
    match = cat.look()
    assert (match["status"], column(match, "place")) == ("finished", [2, 2, 1])
    cat.leave()
    assert cat.look() == match


def test_leaving_between_holes_ends_a_match_of_two(ana, ben):
    begin(ana, ben, holes=3)
    play_hole({ana: CLEAR, ben: LINES[WORST]})
    ana.leave()
    assert (ben.look()["status"], column(ben.look(), "place")) == ("finished", [2, 1])


def test_with_only_bots_left_the_match_ends_at_once(ana):
    begin(ana, bots=["novice", "novice"], holes=3)
    ana.leave()
    match = ana.look()
    assert (match["status"], column(match, "place")) == ("finished", [3, 1, 1])
    assert column(match, "scores") == [[]] * 3


def test_a_hole_that_a_concession_cuts_short_counts_for_nobody(ana, ben, course):
    begin(ana, ben, holes=3)
    course.move_to(play_hole({ana: CLEAR, ben: LINES[WORST]})["next_hole_at"])
    ana.ready(), ben.ready()
    ben.leave()
    match = ana.look()
    assert (column(match, "scores"), column(match, "place")) == ([[0], [WORST]], [1, 2])
    assert (match["game"]["moves"], match["game"]["status"]) == ("D", "expired")
    assert problem(ben.get(f"/games/{match['game']['id']}")) == (404, "not_found")
    assert ok(ana.get("/me/stats"))["modes"]["match"]["played"] == 1
    assert list(Analysis.objects.values_list("game__number", flat=True)) == [1, 1]
