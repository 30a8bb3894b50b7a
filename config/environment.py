"""Reading settings from the environment. A bad value is refused by the name of its variable."""

import os
import secrets
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, urlencode
from zoneinfo import ZoneInfo

import environ
import limits
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from redis import ConnectionPool, RedisError
from redis.connection import parse_url

T = TypeVar("T")

SQLITE = "django.db.backends.sqlite3"
LOCAL_HOSTS = "localhost,127.0.0.1,[::1]"


class BadSetting(ImproperlyConfigured):
    """Never quotes the value, which may hold a password."""

    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"{name} {problem}.")


def read(name: str, parse: Callable[[str], T], default: str, expected: str) -> T:
    try:
        return parse(text(name, default))
    except (ValueError, LookupError, OSError, ImproperlyConfigured):
        raise BadSetting(name, f"must be {expected}") from None


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def switch(name: str, default: str) -> bool:
    words = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}
    return read(name, lambda value: words[value.lower()], default, "'on' or 'off'")


def number(name: str, default: int, least: int) -> int:
    def parse(value: str) -> int:
        if int(value) < least:
            raise ValueError
        return int(value)

    return read(name, parse, str(default), f"a whole number, at least {least}")


def choice(name: str, default: str, options: tuple[str, ...]) -> str:
    known = {option.lower(): option for option in options}
    return read(name, lambda value: known[value.lower()], default, f"one of {', '.join(options)}")


def rate(name: str, default: str) -> str:
    read(name, limits.parse, default, "a rate such as '10/minute' or '500/10 minutes'")
    return text(name, default)


def time_zone() -> str:
    return read("GOLF_TIME_ZONE", ZoneInfo, "UTC", "an IANA zone such as 'Europe/London'").key


def allowed_hosts() -> list[str]:
    hosts = text("ALLOWED_HOSTS", LOCAL_HOSTS).replace(",", " ").split()
    if any("/" in host or ":" in host.rpartition("]")[2] for host in hosts):
        raise BadSetting("ALLOWED_HOSTS", "must list host names, with no scheme, port or path")
    return hosts


def redis_url() -> str:
    def parse(url: str) -> str:
        try:
            ConnectionPool.from_url(url).make_connection()  # Checks the options; does not connect.
        except (TypeError, RedisError):
            raise ValueError from None
        return url

    if not text("REDIS_URL"):
        return ""
    return read("REDIS_URL", parse, "", "a URL such as redis://localhost:6379/0")


def broker_url(redis: str) -> str:
    """REDIS_URL as Celery spells it. Celery refuses most of the options that redis-py takes."""
    if not redis:
        return "memory://"
    options = parse_url(redis)  # type: ignore[no-untyped-call]
    user, password = (quote(options.get(part, ""), safe="") for part in ("username", "password"))
    account, number = f"{user}:{password}@" if user or password else "", options.get("db", 0)
    if "path" in options:
        return f"redis+socket://{account}{quote(options['path'])}?virtual_host={number}"
    host = options.get("host", "localhost")
    place = f"{account}{f'[{host}]' if ':' in host else host}:{options.get('port', 6379)}/{number}"
    if not redis.startswith("rediss:"):
        return f"redis://{place}"
    # Left to itself, Celery would accept any certificate.
    tls = {"ssl_cert_reqs": "required"} | {n: v for n, v in options.items() if n.startswith("ssl_")}
    return f"rediss://{place}?{urlencode(tls)}"


def database() -> dict[str, Any]:
    def parse(url: str) -> dict[str, Any]:
        if not url.startswith(("postgres://", "postgresql://", "sqlite://")):
            raise ValueError
        config: dict[str, Any] = environ.Env.db_url_config(url)
        if config.get("NAME") in (None, "", ":memory:"):
            raise ValueError
        if config["ENGINE"] == SQLITE:
            config["NAME"] = _private_file(Path(config["NAME"]).resolve())
        return config

    if not text("DATABASE_URL"):
        return {"ENGINE": SQLITE, "NAME": _private_file(data_dir() / "golf.sqlite3")}
    return read("DATABASE_URL", parse, "", "postgres://USER:PASSWORD@HOST/NAME or sqlite:///FILE")


def _private_file(path: Path) -> str:
    """SQLite would make it readable by all. If it cannot be made, SQLite will say why."""
    with suppress(OSError):
        path.touch(mode=0o600, exist_ok=False)
    return str(path)


def email() -> dict[str, Any]:
    """Django's EMAIL_* settings, or none if no mail is configured."""
    if not text("EMAIL_URL"):
        return {}

    def parse(url: str) -> dict[str, Any]:
        config: dict[str, Any] = environ.Env.email_url_config(url)
        usual_port = (
            465 if config.get("EMAIL_USE_SSL") else 587 if config.get("EMAIL_USE_TLS") else 25
        )
        config["EMAIL_PORT"] = config.get("EMAIL_PORT") or usual_port
        return {name: value for name, value in config.items() if value is not None}

    return read("EMAIL_URL", parse, "", "a URL such as smtp+tls://USER:PASSWORD@HOST:587")


def data_dir() -> Path:
    def parse(value: str) -> Path:
        path = Path(value).expanduser().resolve()
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(path, os.W_OK):
            raise PermissionError
        return path

    default = platformdirs.user_data_dir("daily-golf", appauthor=False)
    return read("GOLF_DATA_DIR", parse, default, "a folder that this user can write to")


def extra_catalogues() -> list[Path]:
    def parse(value: str) -> list[Path]:
        folder = Path(value).expanduser().resolve()
        if not folder.is_dir():
            raise NotADirectoryError
        return [folder]

    return read("GOLF_CATALOGUES", parse, "", "a folder") if text("GOLF_CATALOGUES") else []


def secret_key() -> str:
    """The configured key, or else one generated on first use and kept in the data folder."""
    if key := text("SECRET_KEY"):
        return key
    path = data_dir() / "secret-key"
    if not path.exists():
        # Linking a finished file into place lets processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            try:
                os.link(draft.name, path)
            except FileExistsError:
                return path.read_text().strip()
    return path.read_text().strip()
