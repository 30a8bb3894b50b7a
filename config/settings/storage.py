"""The database and the caches."""

from typing import Any

from config import environment as env

# Seconds, by PostgreSQL's names. A web process and a task take theirs as they start; `golf manage`
# has none. A wait for a lock is cut sooner than an idle transaction, so that a frozen server's
# waiting connections give up instead of each taking the lock in turn.
WEB_DEADLINES = {
    "lock_timeout": 3,
    "idle_in_transaction_session_timeout": 5,
    "statement_timeout": 10,
}
TASK_DEADLINES = {
    "lock_timeout": 20,
    "idle_in_transaction_session_timeout": 30,
    "statement_timeout": 300,
}

_database = env.database()
if _database["ENGINE"] == env.SQLITE:
    _wal_bytes = 4 * 1024 * 1024
    _database |= {"ENGINE": "ops.backends.sqlite", "CONN_MAX_AGE": None, "WAL_BYTES": _wal_bytes}
    _database["OPTIONS"] = {
        # SQLite ignores select_for_update: a transaction takes the one write lock at its start.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
            # Every thread has a cache, and the system already keeps the file in memory for all.
            "PRAGMA cache_size=-1000;"
            f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={_wal_bytes}"
        ),
    }
else:
    _database["ENGINE"] = "ops.backends.postgresql"
    _database["OPTIONS"] = {
        "connect_timeout": 5,
        # A server that vanishes from the network fails a query in seconds, not in a quarter hour.
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "tcp_user_timeout": 20_000,
        **_database.get("OPTIONS", {}),
    }
DATABASES = {"default": _database}

REDIS_URL = env.redis_url()
REDIS_TIMEOUTS = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}

_in_process = "django.core.cache.backends.locmem.LocMemCache"
CACHES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": _in_process, "LOCATION": "default", "OPTIONS": {"MAX_ENTRIES": 5000}},
    # For what is kept only a moment, where a trip to Redis would cost more than it saves.
    "local": {"BACKEND": _in_process, "LOCATION": "local"},
    # The games that each caller has waiting to be analysed.
    "askers": {"BACKEND": _in_process, "LOCATION": "askers"},
}
if REDIS_URL:
    CACHES["default"] = {
        "BACKEND": "api.breaker.OptionalRedisCache",
        "LOCATION": [REDIS_URL],  # Django would split a string at a comma in the password.
        "OPTIONS": REDIS_TIMEOUTS,
        "KEY_PREFIX": "golf",
    }
