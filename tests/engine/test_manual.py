import doctest
from pathlib import Path


def test_the_manuals_example_runs_as_shown():
    page = Path(__file__).parents[2] / "docs/clients/engine.md"
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted > 0
    assert results.failed == 0
