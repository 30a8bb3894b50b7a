import os
import re
import runpy
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
from kombu import Connection
from redis import Redis

import config.settings
from accounts.hashers import Argon2Hasher
from api.breaker import OptionalRedisCache
from config import environment
from tests.ops.watching import complaint, golf
from tests.support.environment import is_setting
from tests.support.waiting import free_port

PAGE = (Path(__file__).parents[2] / "docs/operators/settings.md").read_text()
DOCUMENTED = re.findall(r"^\| `([A-Z_]+)` \| (.*?) \|", PAGE, re.MULTILINE)


@pytest.fixture
def load(monkeypatch, tmp_path):
    """Reads the settings afresh, from these variables alone."""

    def read_settings(**variables):
        for name in filter(is_setting, list(os.environ)):
            monkeypatch.delenv(name)
        for name, value in ({"GOLF_DATA_DIR": str(tmp_path)} | variables).items():
            monkeypatch.setenv(name, value)
        with patch.dict(sys.modules):
            for name in [name for name in sys.modules if name.startswith("config.settings.")]:
                del sys.modules[name]
            return runpy.run_path(config.settings.__file__)

    return read_settings


def test_the_manual_lists_every_setting_once_with_its_default(load, monkeypatch):
    defaults, text = {}, environment.text

    def recording(name, default=""):
        defaults[name] = default
        return text(name, default)

    monkeypatch.setattr(environment, "text", recording)
    load()

    assert sorted(name for name, _ in DOCUMENTED) == sorted(defaults)
    for name, default in DOCUMENTED:
        if re.fullmatch("`[^`]+`", default):
            assert default == f"`{defaults[name]}`"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ALLOWED_HOSTS", "https://golf.test"),
        ("ALLOWED_HOSTS", "golf.test:8000"),
        ("DATABASE_URL", "mysql://golf:tee-time@127.0.0.1/golf"),
        ("DATABASE_URL", "postgres://golf:tee-time@127.0.0.1:port/golf"),
        ("DATABASE_URL", "postgres://golf:tee-time@127.0.0.1"),
        ("DATABASE_URL", "sqlite://:memory:"),
        ("EMAIL_URL", "pigeon://golf:tee-time@127.0.0.1"),
        ("GOLF_DATA_DIR", "/dev/null/golf"),
        ("GOLF_HTTPS", "on"),
        ("GOLF_LOG_FORMAT", "xml"),
        ("GOLF_LOG_LEVEL", "loud"),
        ("GOLF_PROXY_COUNT", "-1"),
        ("GOLF_RATE_HINT", "often"),
        ("GOLF_RATE_LIMITS", "maybe"),
        ("GOLF_THREADS", "many"),
        ("GOLF_TIME_ZONE", "Europe"),
        ("GOLF_TIME_ZONE", "Mars/Olympus"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://:tee-time@127.0.0.1?colour=red"),
    ],
)
def test_a_bad_setting_is_refused_by_name_and_not_quoted(load, name, value):
    with pytest.raises(environment.BadSetting, match=name) as refusal:
        load(**{name: value})
    assert "tee-time" not in str(refusal.value)


@pytest.mark.parametrize("command", ["serve", "web", "worker", "beat", "manage"])
def test_a_bad_setting_stops_every_command_with_one_line(tmp_path, command):
    options = [f"--port={free_port()}"] if command in ("serve", "web") else []
    line = complaint(golf(tmp_path, command, *options, GOLF_TIME_ZONE="Mars/Olympus"))
    assert line.startswith("Bad setting: GOLF_TIME_ZONE must be")


def test_celery_checks_the_certificate_of_a_redis_over_tls(load):
    url = load(REDIS_URL="rediss://127.0.0.1/0")["CELERY_BROKER_URL"]
    assert Connection(url).ssl["ssl_cert_reqs"].name == "CERT_REQUIRED"


def test_celery_is_given_the_same_socket_and_database_as_the_cache(load):
    url = load(REDIS_URL="unix:///run/golf/redis.sock?db=3")["CELERY_BROKER_URL"]
    assert url == "redis+socket:///run/golf/redis.sock?virtual_host=3"


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("redis://cache?db=3&socket_timeout=1", ("cache", 6379, None, None, "3")),
        ("redis://ada:a,b;c%2F@[::1]:7000/2", ("::1", 7000, "ada", "a,b;c/", "2")),
        ("redis://cache/1?password=tee-time", ("cache", 6379, None, "tee-time", "1")),
    ],
)
def test_celery_reads_any_redis_url_as_the_cache_does(load, url, expected):
    to = Connection(load(REDIS_URL=url)["CELERY_BROKER_URL"])
    assert (to.hostname, to.port, to.userid or None, to.password, to.virtual_host) == expected


def test_the_cache_takes_a_password_with_a_comma_whole(load, redis):
    with Redis.from_url(redis.url) as client:
        client.config_set("requirepass", "tee,time")
    config = load(REDIS_URL=f"redis://:tee,time@127.0.0.1:{redis.port}")["CACHES"]["default"]
    assert not OptionalRedisCache(config["LOCATION"], config).has_key("anything")


@pytest.mark.parametrize(
    ("url", "port"),
    [("smtp://m", 25), ("smtp+tls://m", 587), ("smtp+ssl://m", 465), ("smtp+ssl://m:2465", 2465)],
)
def test_mail_goes_to_the_usual_port_of_its_scheme(load, url, port):
    assert load(EMAIL_URL=url)["EMAIL_PORT"] == port


def test_time_zones_need_no_zone_files_on_the_system(tmp_path):
    done = golf(tmp_path, "manage", "check", PYTHONTZPATH="", GOLF_TIME_ZONE="Europe/London")
    assert done.returncode == 0, done.stderr


def test_passwords_are_hashed_with_owasps_parameters():
    assert (
        Argon2Hasher()
        .encode("tee-time", "salt-enough")
        .startswith("argon2$argon2id$v=19$m=7168,t=5,p=1$")
    )
