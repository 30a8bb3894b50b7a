"""The real settings, on throwaway storage, whatever the developer's environment says."""

import atexit
import os
import shutil
import tempfile

from tests.support.environment import is_setting

_folder = tempfile.mkdtemp(prefix="golf-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

for _name in filter(is_setting, list(os.environ)):
    del os.environ[_name]
os.environ.update(
    GOLF_DATA_DIR=_folder,
    GOLF_RATE_LIMITS="off",
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
    REDIS_URL=os.environ.get("TEST_REDIS_URL", ""),
)
if os.environ["REDIS_URL"] and (_worker := os.environ.get("PYTEST_XDIST_WORKER")):
    # Parallel workers each empty the cache, so each needs a Redis database of its own.
    os.environ["REDIS_URL"] = os.environ["REDIS_URL"].removesuffix("0") + _worker.removeprefix("gw")

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, LOGGING  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, since threads cannot share an in-memory database in WAL mode.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
    # Nothing in it has to outlive a power cut.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
LOGGING["root"] = {"handlers": [], "level": "INFO"}
