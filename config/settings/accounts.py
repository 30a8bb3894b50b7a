"""Accounts, passwords and mail."""

from config import environment as env
from config.settings.serving import ALLOWED_HOSTS

AUTH_USER_MODEL = "accounts.Player"
PASSWORD_HASHERS = ["accounts.hashers.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "accounts.passwords.NormalFormValidator",
        "OPTIONS": {"validator": f"django.contrib.auth.password_validation.{name}Validator"},
    }
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

_email = env.email()
globals().update(_email)
GOLF_RECOVERY = bool(_email)
DEFAULT_FROM_EMAIL = env.text("GOLF_EMAIL_FROM", "Daily Golf <golf@localhost>")
EMAIL_TIMEOUT = 20
PASSWORD_RESET_TIMEOUT = 60 * 60
if GOLF_RECOVERY and "*" in ALLOWED_HOSTS:
    # A reset link is built from the Host header, which anyone could then choose.
    raise env.BadSetting("ALLOWED_HOSTS", "must name its hosts, not '*', when EMAIL_URL is set")
