import re

import pytest

from tests.cli.terminal import DOWN, LEFT, RIGHT
from tests.engine.reference import BOARD_FILE, CLEAR

PRACTICE = ("--deal", BOARD_FILE)


def test_a_newcomer_plays_todays_hole_and_sees_a_rank(device):
    with device.play() as terminal:
        terminal.expect("Daily hole", "(guest)", "A King accepts nothing", "Q quit")
        best = device.solution()
        terminal.type(best.moves.lower())
        terminal.expect("Cleared", "Rank 1 of", "< you", "Streak: 1 day.", "N play again")
        assert f"Best possible: {best.best_score}." in terminal.screen
        assert device.latest_game["result"]["score"] == best.best_score
        for title in ("Week 20", "Month 20", "All time"):
            terminal.type("t")
            terminal.expect(title, "Points  Days", "< you")
        week = device.pipe("--table", "week").stdout
        assert re.search(rf" {15 - best.best_score} +1  < you", week), week
        terminal.type("n")
        terminal.expect("[16 ]")
        terminal.type("q")
        assert terminal.wait() == 0


@pytest.mark.parametrize("mode", ["easy", "hard"])
def test_the_high_score_modes_are_played_for_points(device, mode):
    with device.play("--mode", mode) as terminal:
        terminal.expect("For points", "A King accepts a Queen")
        terminal.type(device.solution().moves)
        terminal.expect("longest run", "< you")
        assert f"{device.latest_game['result']['points']:,} points" in terminal.screen


def test_the_arrows_and_enter_play_and_a_left_arrow_is_no_turn(device):
    with device.play(*PRACTICE) as terminal:
        terminal.expect("> 1 <", "[ A♥]", "Q quit")
        terminal.type(RIGHT * 5 + LEFT + "\r")
        terminal.expect("> 5 <", "Waste    A♥")
        terminal.type(DOWN + " ")
        terminal.expect("> D <", "[15 ]", "a run of 3")
        assert device.latest_game["moves"] == "5D"


def test_the_keys_work_under_other_keyboard_layouts(device):
    with device.play(*PRACTICE) as terminal:
        terminal.expect("Q quit")
        terminal.type("(ввгéй")  # The keys 5, D, D, U, 2 and Q, in French and Russian.
        assert terminal.wait() == 0
    assert device.latest_game["moves"] == "5D2"


def test_refusals_undo_and_hints_are_explained(device):
    with device.play(*PRACTICE) as terminal:
        terminal.expect("Q quit")
        terminal.type("1")
        terminal.expect("A 6 does not play on a 2.")
        terminal.type("u")
        terminal.expect("nothing to undo")
        terminal.type(CLEAR[:-1] + "uh")
        terminal.expect("a run of 2 that clears the table", "> 1 <")
        assert device.latest_game["moves"] == CLEAR[:-2]
        terminal.type(CLEAR[-2:])
        terminal.expect("Cleared on the last card! 0 strokes, 5 under.", "Best possible: 0.")


@pytest.mark.parametrize("mode", ["daily", "easy", "round_standard"])
def test_a_game_is_resumed(device, mode):
    assert device.pipe("--mode", mode, keys="d d\n").returncode == 0
    resumed = device.pipe("--mode", mode).stdout
    assert "Resumed" in resumed
    assert "[14 ]" in resumed


def test_new_starts_afresh(device):
    device.pipe("--mode", "easy", keys="dd")
    assert "[16 ]" in device.pipe("--mode", "easy", "--new").stdout


def test_a_finished_line_that_was_never_submitted_is_sent_on_opening(device):
    device.pipe(*PRACTICE)
    device.api(f"/games/{device.latest_game['id']}/moves", "PUT", moves=CLEAR)
    assert "0 strokes" in device.pipe("--mode", "practice").stdout
    assert device.latest_game["status"] == "finished"


def test_progress_from_another_device_is_not_erased(device):
    with device.play(*PRACTICE) as terminal:
        terminal.expect("Q quit")
        device.api(f"/games/{device.latest_game['id']}/moves", "PUT", moves="5DDD")
        terminal.type("3")
        terminal.expect("moved on elsewhere", "[13 ]")
        assert device.latest_game["moves"] == "5DDD"


@pytest.mark.exhaustive
def test_a_round_keeps_a_scorecard_and_is_ranked_after_the_ninth(device):
    scores = []
    with device.play("--mode", "round_around_the_corner") as terminal:
        for hole in range(1, 10):
            terminal.expect(f"hole {hole} of 9", "Q quit")
            best = device.solution()
            scores.append(best.best_score)
            terminal.type(best.moves)
            terminal.expect("Cleared", "N go on")
            terminal.type("u")
            terminal.expect("a run of 1")
            terminal.type(best.moves[-1] + "n")
        total = sum(scores)
        terminal.expect(f"Round complete. {total} strokes, {45 - total} under.", "< you")
        card = re.search(r"Strokes((?: +-?\d+){10})", terminal.screen)[1]
        assert list(map(int, card.split())) == [*scores, total]


def test_the_medal_allows_a_guest_one_sealed_attempt(device):
    with device.play("--mode", "medal") as terminal:
        terminal.expect("The Medal", "Q quit")
        terminal.type("du")
        terminal.expect("stays turned", "[15 ]")
        terminal.type("h")
        terminal.expect("no hints")
        terminal.type("d" * 15)
        # Enough sweeps over the columns to play whatever the last card starts.
        terminal.type("1234567" * 35)
        terminal.expect("Hole over", "Rank ", "Q quit")
        assert "play again" not in terminal.screen
    assert "Hole over" in device.pipe("--mode", "medal", keys="n").stdout
    assert len(device.api("/me/games")["results"]) == 1


def test_the_stock_is_counted_by_rank(device):
    screen = device.pipe(*PRACTICE, keys="d").stdout
    counts = re.search("In stock(.*)", screen)[1].split()
    assert "".join(counts) == "212.2.21121.1"


def test_todays_hole_cannot_be_practised_yet(device):
    device.pipe()
    done = device.pipe("--date", device.latest_game["date"])
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "can be practised from" in done.stderr


def test_a_terminal_without_suit_symbols_gets_letters(device):
    assert "[ AH]" in device.pipe(*PRACTICE, PYTHONIOENCODING="ascii").stdout


@pytest.mark.parametrize("key", ["q", "\x03", "\x04"], ids=["Q", "Ctrl-C", "Ctrl-D"])
def test_leaving_gives_the_terminal_back(device, key):
    with device.play(*PRACTICE) as terminal:
        terminal.expect("Q quit")
        assert not terminal.echoes
        terminal.type(key)
        assert terminal.wait() == 0
        assert terminal.echoes
        assert "Your game is saved" in terminal.screen
