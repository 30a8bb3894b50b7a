import os
from datetime import UTC, datetime

SETTINGS = {"DATABASE_URL", "REDIS_URL", "SECRET_KEY", "ALLOWED_HOSTS", "EMAIL_URL"}
# Without stored bytecode, each of the many processes that the tests start compiles the project.
NOT_INHERITED = {"DJANGO_SETTINGS_MODULE", "PYTHONDONTWRITEBYTECODE"}


def is_setting(name: str) -> bool:
    return name in SETTINGS or name.startswith("GOLF_")


def clean_environment(**settings: object) -> dict[str, str]:
    """This process's environment with only the given settings, for a child process."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not is_setting(name) and name not in NOT_INHERITED
    }
    return inherited | {name: str(value) for name, value in settings.items()}


def zone_at_noon() -> str:
    """A time zone where it is about midday, for a test that the turn of the day would upset."""
    return f"Etc/GMT{datetime.now(UTC).hour - 12:+}"  # These zones' signs are the wrong way round.
