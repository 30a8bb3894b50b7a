"""The second promise: data that a release stored opens whole."""

import hashlib
import json
import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import pytest

from tests.release.changes import changes_since
from tests.release.releases import RELEASES
from tests.support.environment import clean_environment

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=str)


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


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("database", "sqlite"),
        pytest.param("backup", "sqlite", marks=pytest.mark.exhaustive),
        pytest.param("backup", "postgres", marks=pytest.mark.exhaustive),
    ],
)
def test_after_an_upgrade_the_audit_is_clean_the_answers_stand_and_play_goes_on(
    request, tmp_path, release, source, target
):
    settings = {"GOLF_DATA_DIR": tmp_path, "ALLOWED_HOSTS": "testserver", "GOLF_RATE_LIMITS": "off"}
    if source == "database":
        release.unpack_database(tmp_path)
    if target == "postgres":
        settings["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    command = [sys.executable, "-m", "tests.release.upgrade", release.name, source]
    done = subprocess.run(
        command, cwd=ROOT, env=clean_environment(**settings), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr

    lost = []
    for old, new in zip(release.recorded["answers"], json.loads(done.stdout), strict=True):
        old = deepcopy(old) | {"release": release}
        new = old | new
        for change in changes_since(release):
            change(old, new)
        lost += losses(old, new, f"{old['path']} as {old['as']}")
    assert not lost, "\n".join(lost)


def test_no_released_migration_has_been_edited(release):
    for line in (release.folder / "migrations.sha256").read_text().splitlines():
        digest, name = line.split()
        assert hashlib.sha256((ROOT / name).read_bytes()).hexdigest() == digest, name
