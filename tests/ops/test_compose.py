"""No Docker engine is used: Compose reads the file, and its commands are run on this machine."""

import os
import shlex
import shutil
import subprocess
import sysconfig
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from tests.ops.crowd import play_a_hole, sign_up
from tests.ops.watching import readiness
from tests.support.environment import clean_environment, zone_at_noon
from tests.support.waiting import free_port, wait_for

ROOT = Path(__file__).parents[2]


@pytest.fixture
def compose(tmp_path):
    """Runs `docker-compose config` on the project's file, with the example's .env and more."""
    if not shutil.which("docker-compose"):
        pytest.skip("docker-compose not installed")
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)

    def config(more=""):
        (tmp_path / ".env").write_text((ROOT / ".env.example").read_text() + more)
        return subprocess.run(
            ["docker-compose", "config"],
            cwd=tmp_path,
            env=clean_environment(),
            capture_output=True,
            text=True,
        )

    return config


def test_there_is_no_default_database_password(compose):
    done = compose()
    assert done.returncode
    assert "copy .env.example to .env and set it" in done.stderr


def test_a_database_or_a_redis_named_in_the_env_file_is_the_one_used(compose):
    ours = {"DATABASE_URL": "postgres://ada@db.test/golf", "REDIS_URL": "redis://cache.test/1"}
    done = compose("POSTGRES_PASSWORD=x\n" + "".join(f"{n}={v}\n" for n, v in ours.items()))
    for service in ("migrate", "web", "worker", "beat"):
        given = yaml.safe_load(done.stdout)["services"][service]["environment"]
        assert ours.items() <= given.items()


def test_every_services_logs_are_bounded(compose):
    services = yaml.safe_load(compose("POSTGRES_PASSWORD=x\n").stdout)["services"]
    for service in services.values():
        assert {"max-size", "max-file"} <= service["logging"]["options"].keys()


@pytest.mark.exhaustive
def test_the_stack_runs_by_its_own_commands_and_passes_its_own_checks(tmp_path, compose, postgres):
    done = compose(
        f"POSTGRES_PASSWORD=tee-time\nGOLF_POOL_SIZE=1\nGOLF_TIME_ZONE={zone_at_noon()}\n"
    )
    assert done.returncode == 0, done.stderr
    web_port, redis_port = free_port(), free_port()
    text = done.stdout
    for there, here in {
        "postgres://golf@postgres:5432/golf": postgres.new_database(),
        "--port 5432": f"--port {postgres.port}",
        "redis://redis:6379": f"redis://127.0.0.1:{redis_port}",
        "redis-server": f"redis-server --bind 127.0.0.1 --port {redis_port}",
        "-p 6379": f"-p {redis_port}",
        "--host 0.0.0.0 --port 8000": f"--host 127.0.0.1 --port {web_port}",
        "127.0.0.1:8000/": f"127.0.0.1:{web_port}/",
        "$$": "$",
    }.items():
        assert there in text
        text = text.replace(there, here)
    services = yaml.safe_load(text)["services"]
    assert set(services) == {"migrate", "web", "worker", "beat", "postgres", "redis"}

    def inside(name):
        path = f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}"
        given = services[name].get("environment", {})
        return {
            "env": clean_environment(PATH=path, GOLF_DATA_DIR=tmp_path, **given),
            "cwd": tmp_path,
        }

    def is_healthy(name):
        check = services[name]["healthcheck"]["test"]
        return subprocess.run(check, shell=True, **inside(name)).returncode == 0

    assert not is_healthy("web")
    assert services["migrate"]["depends_on"] == {"postgres": {"condition": "service_healthy"}}
    subprocess.run(shlex.split(services["migrate"]["command"]), check=True, **inside("migrate"))
    processes = {}
    with ExitStack() as stack:
        for name in ("redis", "web", "worker", "beat"):
            processes[name] = subprocess.Popen(
                shlex.split(services[name]["command"]), **inside(name)
            )
            stack.callback(processes[name].wait, 90)
            stack.callback(processes[name].terminate)
        wait_for(lambda: is_healthy("web"), "web to be healthy")
        web = SimpleNamespace(url=f"http://127.0.0.1:{web_port}")
        wait_for(lambda: readiness(web).json()["days_ahead"] == 14, "beat to deal")
        for name in ("postgres", "redis", "worker", "beat"):
            wait_for(lambda name=name: is_healthy(name), f"{name} to be healthy")
        assert readiness(web).json()["redis"] == "ok"
        assert play_a_hole(web, sign_up(web))["standing"]["rank"] == 1
    assert {process.returncode for process in processes.values()} == {0}


def test_the_image_is_built_from_every_package():
    packages = {path.parent.name for path in ROOT.glob("*/__init__.py")}
    packages -= {"benchmarks", "tests", "tools"}
    let_in = (ROOT / ".dockerignore").read_text().splitlines()
    assert {f"!{package}" for package in packages} - set(let_in) == set()


@pytest.mark.parametrize(("status", "kept"), [(0, "new\n"), (1, "last good")])
def test_the_manuals_backup_command_keeps_the_last_backup_unless_it_succeeds(
    tmp_path, status, kept
):
    manual = (ROOT / "docs/operators/backup.md").read_text()
    [command] = [block for block in manual.split("```") if "golf manage backup -" in block]
    (tmp_path / "golf.backup.gz").write_text("last good")
    docker = f"docker() {{ echo new; return {status}; }}"
    subprocess.run(["sh", "-c", docker + command.removeprefix("sh")], cwd=tmp_path)
    assert (tmp_path / "golf.backup.gz").read_text() == kept
