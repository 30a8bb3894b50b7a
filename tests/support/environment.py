import os

SETTINGS = {"DATABASE_URL", "REDIS_URL", "SECRET_KEY", "ALLOWED_HOSTS", "EMAIL_URL"}


def is_setting(name: str) -> bool:
    return name in SETTINGS or name.startswith("GOLF_")


def clean_environment(**settings: object) -> dict[str, str]:
    """This process's environment with only the given settings, for a child process."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not is_setting(name) and name != "DJANGO_SETTINGS_MODULE"
    }
    return inherited | {name: str(value) for name, value in settings.items()}
