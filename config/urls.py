from django.urls import include, path

from accounts.urls import page_patterns
from community.urls import site_patterns
from profiles.cookies import KeptSessionView
from profiles.urls import recovery_patterns

# Routes are tried in order, so the busiest apps come first.
API_APPS = [
    "leaderboards",
    "matches",  # Before `daily`, which would take its leaderboard's address for a mode's.
    "golf",
    "daily",
    "api",
    "accounts",
    "competitions",
    "training",
    "community",
    "notifications",
    "profiles",
]

urlpatterns = [
    *(path("api/v1/", include(f"{app}.urls")) for app in API_APPS),
    path("password-reset/", include(recovery_patterns)),
    *page_patterns,
    path("kept-session", KeptSessionView.as_view()),
    path("admin/", include("staff.urls")),
    *site_patterns,
    path("", include("web.urls")),
]

handler400 = "api.problems.bad_request"
handler404 = "api.problems.not_found"
handler500 = "api.problems.server_error"
