"""Django's settings. docs/settings.md describes each environment variable."""

import sys
from typing import Any

import django_stubs_ext

from config import environment as env

django_stubs_ext.monkeypatch()  # Lets Django's classes take type parameters.

DEBUG = False
SECRET_KEY = env.secret_key()
ALLOWED_HOSTS = env.allowed_hosts()
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
USE_I18N = False

# The game

GOLF_TIME_ZONE = env.time_zone()
GOLF_POOL_SIZE = env.number("GOLF_POOL_SIZE", 100, least=0)
GOLF_SOLVERS = env.number("GOLF_SOLVERS", 1, least=1)
GOLF_THREADS = env.number("GOLF_THREADS", 32, least=4)
COACHING_QUEUE = 128  # Hints and reviews that a web process holds, each on a thread of its own.
SOLVER_PATIENCE_SECONDS = 20

INSTALLED_APPS = [
    "accounts",
    "golf",
    "leaderboards",
    "daily",
    "profiles",
    "web",
    "staff",
    "ops",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "corsheaders",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "ops.monitoring.logs.log_requests",
    "ops.monitoring.metrics.count_requests",
    "ops.monitoring.health.answer_probes",
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "api.screening.screen_requests",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

# Static files are served from the packages, so an install needs no collectstatic. Their names
# carry no hash, so browsers revalidate them.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

# Storage

_database = env.database()
if _database["ENGINE"] == env.SQLITE:
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        # SQLite ignores select_for_update: a transaction takes the one write lock at its start.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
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
}
if REDIS_URL:
    CACHES["default"] = {
        "BACKEND": "api.breaker.OptionalRedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": REDIS_TIMEOUTS,
        "KEY_PREFIX": "golf",
    }

# Accounts

AUTH_USER_MODEL = "accounts.Player"
PASSWORD_HASHERS = ["accounts.hashers.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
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

# Behind a proxy

GOLF_PROXY_COUNT = env.number("GOLF_PROXY_COUNT", 0, least=0)
if GOLF_PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if env.switch("GOLF_HTTPS", "off"):
    if not GOLF_PROXY_COUNT:
        raise env.BadSetting("GOLF_PROXY_COUNT", "must be at least 1 when GOLF_HTTPS is on")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Rate limits. Those counted per address leave room for an office of 200 behind one.

GOLF_RATE_LIMITS = env.switch("GOLF_RATE_LIMITS", "on")
GOLF_RATES = {
    scope: env.rate(f"GOLF_RATE_{scope.upper()}", default)
    for scope, default in {
        "sign_up": "500/10 minutes",
        "sign_in": "600/10 minutes",
        "sign_in_name": "10/10 minutes",
        "account_change": "20/10 minutes",
        "password_reset": "20/hour",
        "new_game": "60/minute",
        "hint": "120/minute",
        "review": "60/minute",
        "export": "10/10 minutes",
        "new_club": "20/hour",
        "invite": "20/10 minutes",
        "invite_address": "500/10 minutes",
    }.items()
}

# The API

API_ROOT = "/api/v1/"
API_BODY_LIMIT = 16 * 1024
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024

CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_HEADERS = ["authorization", "content-type", "if-none-match", "x-request-id"]
CORS_EXPOSE_HEADERS = ["ETag", "Retry-After", "X-Request-ID"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "api.parsing.AlwaysJSON",
    "DEFAULT_PARSER_CLASSES": ["api.parsing.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_THROTTLE_CLASSES": ["api.throttling.Throttle"],
    "DEFAULT_PAGINATION_CLASS": "api.pagination.NewestFirst",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "api.problems.handle_exception",
    "UNAUTHENTICATED_USER": None,
    "URL_FORMAT_OVERRIDE": None,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Daily Golf",
    "DESCRIPTION": (
        "Multiplayer Golf Solitaire. Get a token from `POST /accounts`, start today's game with "
        "`POST /daily/today/games`, and send your line to `POST /games/{id}/score`."
    ),
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "COMPONENT_SPLIT_REQUEST": True,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
    "POSTPROCESSING_HOOKS": ["api.schema.describe_problems"],
}

# Celery. With no Redis, beat runs the same schedule and does each task itself.

CELERY_BROKER_URL = env.broker_url(REDIS_URL)
CELERY_TASK_ALWAYS_EAGER = not REDIS_URL
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 5, "socket_connect_timeout": 2}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # Celery 6's default.
CELERY_BEAT_ENABLE_REMOTE_CONTROL = bool(REDIS_URL)  # So that a health check can ping it.
# Every task is idempotent and due at start-up, so beat has no state worth a file.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"

# Monitoring. A person at a terminal is shown only what went wrong.

GOLF_METRICS_TOKEN = env.text("GOLF_METRICS_TOKEN")

_level, _format = ("WARNING", "text") if sys.stderr.isatty() else ("INFO", "json")
_level = env.choice("GOLF_LOG_LEVEL", _level, ("DEBUG", "INFO", "WARNING", "ERROR"))
_format = env.choice("GOLF_LOG_FORMAT", _format, ("json", "text"))
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"()": "ops.monitoring.logs.Json"},
        "text": {"()": "ops.monitoring.logs.Text"},
    },
    "filters": {"quiet": {"()": "ops.monitoring.logs.Quiet"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": _format, "filters": ["quiet"]}
    },
    "root": {"handlers": ["stderr"], "level": _level},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # The request log already has each 4xx.
        "django.request": {"level": "ERROR"},
        "celery": {"level": "WARNING"},
        "kombu": {"level": "WARNING"},
        # The pool reports every loan of a connection, and every attempt during an outage.
        "psycopg": {"level": "ERROR"},
    },
}
