from django.urls import include, path

from accounts.urls import page_patterns
from community.urls import site_patterns
from profiles.urls import recovery_patterns

API_APPS = [
    "api",
    "accounts",
    "golf",
    "matches",  # Its leaderboard's address would otherwise be taken for a mode's.
    "leaderboards",
    "daily",
    "community",
    "notifications",
    "profiles",
]

urlpatterns = [
    *(path("api/v1/", include(f"{app}.urls")) for app in API_APPS),
    path("password-reset/", include(recovery_patterns)),
    *page_patterns,
    path("admin/", include("staff.urls")),
    *site_patterns,
    path("", include("web.urls")),
]

handler400 = "api.problems.bad_request"
handler404 = "api.problems.not_found"
handler500 = "api.problems.server_error"
