"""The second promise: data that a release stored opens whole."""

import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.release import first
from tests.support.environment import clean_environment

ROOT = Path(__file__).parents[2]


def losses(old, new, place):
    """Where `new` does not say all that `old` did. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            yield from losses(value, new.get(name, "missing"), f"{place}.{name}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{place}[{index}]")
    elif old != new:
        yield f"{place} was {old!r} and is {new!r}"


def board_of(entry):
    return entry["mode"], entry["period"]


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("database", "sqlite"),
        pytest.param("backup", "sqlite", marks=pytest.mark.exhaustive),
        pytest.param("backup", "postgres", marks=pytest.mark.exhaustive),
    ],
)
def test_after_an_upgrade_the_audit_is_clean_and_every_answer_is_as_it_was(
    request, tmp_path, source, target
):
    settings = {"GOLF_DATA_DIR": tmp_path, "ALLOWED_HOSTS": "testserver", "GOLF_RATE_LIMITS": "off"}
    if source == "database":
        first.unpack_database(tmp_path)
    if target == "postgres":
        settings["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    command = [sys.executable, "-m", "tests.release.ask_again", source]
    done = subprocess.run(
        command, cwd=ROOT, env=clean_environment(**settings), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr

    lost = []
    for old, new in zip(first.RECORDED["answers"], json.loads(done.stdout), strict=True):
        if "entries" in old["body"]:  # The same games now count on more boards.
            boards = set(map(board_of, old["body"]["entries"]))
            new["body"]["entries"] = [e for e in new["body"]["entries"] if board_of(e) in boards]
        lost += losses(old, old | new, f"{old['path']} as {old['as']}")
    assert lost == []


def test_no_released_migration_has_been_edited():
    for line in (first.FOLDER / "migrations.sha256").read_text().splitlines():
        digest, name = line.split()
        assert hashlib.sha256((ROOT / name).read_bytes()).hexdigest() == digest, name
