import json

import pytest
from click.testing import CliRunner

from golf.cli.analyse import analyse
from tests.engine.reference import BOARD, CLEAR


def run(*arguments, **options):
    return CliRunner(**options).invoke(analyse, ["-", *arguments], input=BOARD)


def test_json_splits_a_score_into_its_three_parts():
    report = json.loads(run(CLEAR.lower(), "--json").stdout)
    assert report["strokes"] == 0
    assert report["expected"] + report["given_away"] + report["luck"] == pytest.approx(0)
    assert all(CLEAR[each["index"]] == each["move"] for each in report["decisions"])


def test_an_unfinished_line_typed_with_spaces_lists_its_mistakes():
    # The second turn passes up a run of three.
    printed = run("5", "d,", "d", charset="ascii").stdout
    assert printed.startswith("Not finished")
    assert "   3  D " in printed
    assert "from column 2" in printed


@pytest.mark.parametrize(("line", "cause"), [("1", "Move 1 (column 1) is illegal"), ("5x", "'x'")])
def test_a_bad_line_is_refused_by_its_move(line, cause):
    result = run(line)
    assert result.exit_code == 2
    assert cause in result.stderr
