"""The WSGI application. `golf web` serves it behind `ops.front`; any WSGI server can serve it."""

from django.conf import settings
from django.contrib.auth.password_validation import get_default_password_validators
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from accounts.names import name_shape
from config.startup import load_settings

load_settings()

database = settings.DATABASES["default"]
if database["ENGINE"].endswith("postgresql"):
    database["DEADLINES"] = settings.WEB_DEADLINES
    database["OPTIONS"]["pool"] = {
        "min_size": 2,
        "max_size": settings.GOLF_THREADS // 2,
        "timeout": 3,
        # Give up early, so that the next request tries afresh and not after a long back-off.
        "reconnect_timeout": 3,
    }
else:
    database["OPTIONS"]["timeout"] = 5  # Seconds that a request waits for SQLite's write lock.

# Reading the table of look-alikes leaves megabytes free, which all that loads after it can use.
name_shape("")

django_application = get_wsgi_application()

# Load the views and the big tables now. In a rush, every thread would load its own copy at once.
get_resolver().reverse_dict  # noqa: B018
get_default_password_validators()

# This needs the apps loaded.
from api.screening import with_readable_bodies  # noqa: E402

application = with_readable_bodies(django_application)
