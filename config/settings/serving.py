"""Serving HTTP: hosts, middleware, static files and proxies."""

from config import environment as env

DEBUG = False
SECRET_KEY = env.secret_key()
ALLOWED_HOSTS = env.allowed_hosts()
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"

GOLF_THREADS = env.number("GOLF_THREADS", 32, least=4)
GOLF_STREAMS = env.number("GOLF_STREAMS", 4000, least=0)
GOLF_STREAMS_PER_PLAYER = env.number("GOLF_STREAMS_PER_PLAYER", 10, least=1)
GOLF_STREAMS_PER_ADDRESS = env.number("GOLF_STREAMS_PER_ADDRESS", 1000, least=1)

MIDDLEWARE = [
    "ops.monitoring.logs.log_requests",
    "ops.monitoring.metrics.count_requests",
    "ops.monitoring.health.answer_probes",
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "languages.choosing.choose_language",
    "api.screening.screen_requests",
    "web.static_files.serve_static_files",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

STATIC_URL = "/static/"
STORAGES = {"staticfiles": {"BACKEND": "web.static_files.VersionedStorage"}}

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
