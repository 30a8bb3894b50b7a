import json

import pytest
from click.testing import CliRunner

from golf.cli.solve import solve
from golf.engine import QUEEN_ON_KING, replay, write_board
from tests.engine.reference import BEST_SCORES, BOARD, BOARD_FILE, DEAL, DEALS


def run(*arguments, **options):
    return CliRunner(**options).invoke(solve, list(map(str, arguments)), input=BOARD)


def boards(folder, numbers):
    for number in numbers:
        (folder / f"{number}.board").write_text(write_board(DEALS[number]))
    return [folder / f"{number}.board" for number in numbers]


def test_json_has_the_best_score_and_a_line_that_reaches_it():
    result = run("-", "--rules", "queen_on_king", "--json")
    row = json.loads(result.stdout)
    assert replay(DEAL, QUEEN_ON_KING, row.pop("moves")).strokes == -5
    assert row == {"file": "-", "rules": "queen_on_king", "winnable": True, "best_score": -5}


def test_points_are_solved_for_on_request(tmp_path):
    arguments = "--rules", "queen_on_king", "--points"
    row = json.loads(run("-", *arguments, "--json").stdout)
    assert (
        row["best_points"] == replay(DEAL, QUEEN_ON_KING, row["best_points_moves"]).points == 1900
    )
    assert row["best_score"] == -5
    assert "Best score: 1,900 points." in run("-", *arguments).stdout
    _, *rows, _, _ = run(*boards(tmp_path, [1, 2]), *arguments).stdout.splitlines()
    assert [row.split()[2] for row in rows] == ["760", "1900"]


def test_an_unwinnable_deal_is_no_error(tmp_path):
    result = run(*boards(tmp_path, [1]))
    assert result.exit_code == 0
    assert "Not winnable. Best score: 6 strokes." in result.stdout


@pytest.mark.parametrize(("charset", "row"), [("utf-8", "6♠ 4♥ A♣"), ("ascii", "6S 4H AC")])
def test_one_board_is_drawn_in_what_the_terminal_can_show(charset, row):
    assert row in " ".join(run(BOARD_FILE, charset=charset).stdout.split())


def test_many_boards_make_a_table_in_their_order(tmp_path):
    _, *rows, _, summary = run(*boards(tmp_path, [3, 2, 1])).stdout.splitlines()
    assert [row.split()[2] for row in rows] == [BEST_SCORES[n]["standard"] for n in (3, 2, 1)]
    assert summary.startswith("1 of 3 winnable")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (BOARD.replace("9C", "9X").encode(), "line 4: unknown card '9X'"),
        (bytes(range(256)), "line 1: "),
        (b" " * 2_000_000, "too large"),
        (None, "No such file"),
    ],
    ids=["a typo", "binary", "huge", "missing"],
)
def test_an_unreadable_file_gets_one_line_and_the_others_are_solved(tmp_path, content, cause):
    bad = tmp_path / "bad\n.board"
    if content:
        bad.write_bytes(content)
    result = run(bad, BOARD_FILE, "--json")
    assert result.exit_code == 2
    assert result.stderr.startswith(f"Error: {tmp_path}/bad?.board: {cause}")
    assert result.stderr.count("\n") == 1
    assert json.loads(result.stdout)["best_score"] == 0


def test_a_folder_gets_one_line(tmp_path):
    result = run(tmp_path)
    assert (result.exit_code, result.output) == (2, f"Error: {tmp_path}: Is a directory\n")
