import json

import pytest
from click.testing import CliRunner

from golf.cli import batch
from golf.cli.intervals import mean_interval, rate_interval
from golf.cli.simulate import simulate
from tests.cli.terminal import Terminal


def report(arguments):
    result = CliRunner().invoke(simulate, f"{arguments} --json", catch_exceptions=False)
    return json.loads(result.stdout)


@pytest.fixture(autouse=True)
def _one_process(monkeypatch):
    """The test run has threads, so it must not fork; the tests at a terminal cover the pool."""
    monkeypatch.setattr(batch, "SHORT_JOB_SECONDS", 3600)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("rules", "published"), [("standard", 0.269), ("around_the_corner", 0.936)]
)
def test_the_solver_finds_the_published_share_of_winnable_deals(rules, published):
    low, high = report(f"--player solver --rules {rules} --deals 60 --seed 1")[
        "clear_rate_interval"
    ]
    assert low < published < high < low + 0.25


def test_on_winnable_deals_the_solver_always_clears_and_habits_do_worse():
    solver, first = (
        report(f"--player {player} --shuffle winnable --deals 8 --seed 1")
        for player in ("solver", "first")
    )
    assert (solver["deals"], solver["clear_rate"]) == (8, 1)
    assert solver["mean_strokes"] <= 0 < first["mean_strokes"]


def test_the_hint_player_plays_a_single_deal():
    hint, solver = (report(f"--player {name} --deals 1 --seed 1") for name in ("hint", "solver"))
    assert hint["mean_strokes"] >= solver["mean_strokes"]
    assert hint["mean_strokes_interval"] is None


def test_the_reported_seed_repeats_a_run():
    once = report("--player longest --deals 30")
    assert report(f"--player longest --deals 30 --seed {once['seed']}") == once


@pytest.mark.exhaustive
def test_a_long_run_matches_one_core(tmp_path):
    arguments = "--player first --deals 1500 --seed 1"
    expected = report(arguments)
    with Terminal(tmp_path, "simulate", *arguments.split()) as terminal:
        assert terminal.wait() == 0
        assert f"{expected['mean_strokes']:.2f}  " in terminal.screen


def test_a_long_run_shows_progress_and_ctrl_c_ends_it_quietly(tmp_path):
    with Terminal(tmp_path, "simulate", "--player", "solver", "--deals", 100_000) as terminal:
        terminal.expect("/100000")
        terminal.type("\x03")
        assert terminal.wait() == 1
        assert "Traceback" not in terminal.screen


def test_the_intervals_match_worked_examples():
    assert rate_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert rate_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert mean_interval([1, 3]) == pytest.approx((2 - 1.96, 2 + 1.96), abs=1e-3)
