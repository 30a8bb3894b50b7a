"""The package as a user gets it: installed away from the checkout, with nothing else."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
import requests

from tests.ops.crowd import call, play_a_hole, sign_up
from tests.release.releases import RELEASES
from tests.support.server import Server

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.exhaustive


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the files as they stand, so that nothing is built in the checkout."""
    folder = tmp_path_factory.mktemp("source")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).is_file(), listed.split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    identity = "-c", "user.name=Test", "-c", "user.email=test@localhost"
    for command in (["init"], ["add", "."], [*identity, "commit", "--message=Everything"]):
        run("git", *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def installed(tmp_path_factory, source):
    """A new environment's programs, once the wheel and its dependencies are in it."""
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "venv", folder)
    pip = folder / "bin" / "pip"
    run(pip, "wheel", "--no-deps", "--wheel-dir", folder, source)
    [wheel] = folder.glob("*.whl")
    run(pip, "install", "--constraint", source / "requirements" / "base.txt", wheel)
    return folder / "bin"


def assert_serves_everything(programs, folder):
    server = Server(folder, GOLF_DATA_DIR="", HOME=folder, XDG_DATA_HOME="", PATH=programs)
    server.program = [programs / "golf"]
    with server:
        assert "account: golf manage createsuperuser" in server.log
        for page in ("/", "/admin/login/", "/api/v1/docs"):
            html = requests.get(server.url + page, timeout=60).text
            assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', html)
            assert {".css", ".js"} <= {Path(asset).suffix for asset in assets}
            for asset in assets:
                assert requests.get(server.url + asset, timeout=60).status_code == 200, asset
        assert call(server, "GET", "/schema").json()["paths"]
        token = sign_up(server)
        assert play_a_hole(server, token)["standing"]["rank"] == 1
        game = call(server, "POST", "/games", token, mode="easy").json()
        assert call(server, "POST", f"/games/{game['id']}/hint", token).ok
    assert list(folder.rglob("daily-golf/golf.sqlite3"))


def test_the_wheel_holds_every_file_of_every_package(source, installed):
    [wheel] = installed.parent.glob("*.whl")
    packages = {path.parent.name for path in source.glob("*/__init__.py")}
    packages -= {"benchmarks", "tests", "tools"}
    wanted = set(run("git", "ls-files", *packages, cwd=source).splitlines())
    assert wanted - set(ZipFile(wheel).namelist()) == set()


def test_the_wheel_serves_from_an_empty_folder(tmp_path, installed):
    assert_serves_everything(installed, tmp_path)
    assert "usage" in run(installed / "golf", "play", "--help", cwd=tmp_path).lower()


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_the_wheel_ranks_todays_hole_on_each_releases_data(tmp_path, installed, release):
    release.unpack_database(tmp_path)
    server = Server(tmp_path, PATH=installed)
    server.program = [installed / "golf"]
    with server:
        token = release.recorded["tokens"]["Ana"]
        assert play_a_hole(server, token)["standing"]["rank"] == 1
        assert call(server, "GET", "/leaderboards/daily?period=all", token).json()["me"]["days"] > 1


def test_an_install_from_a_git_url_serves_from_an_empty_folder(tmp_path, source, installed):
    run(installed / "pip", "uninstall", "--yes", "daily-golf")
    run(installed / "pip", "install", f"git+{source.as_uri()}")
    assert_serves_everything(installed, tmp_path)
