from functools import partial

from django.contrib import admin
from django.http import Http404
from django.urls import URLPattern, URLResolver, include, path, re_path
from drf_spectacular.views import SpectacularSwaggerView

from api.problems import not_found
from api.schema import SchemaView
from api.throttling import limit_posts
from daily import holes
from golf.views import NewGameView
from leaderboards.views import BoardView
from profiles import recovery

api: list[URLPattern | URLResolver] = [
    path("", include("accounts.urls")),
    path("", include("golf.urls")),
    path("", include("leaderboards.urls")),
    path("", include("daily.urls")),
    path("", include("profiles.urls")),
    # These two need to know about the shared holes, which their layers cannot import.
    path("games", NewGameView.as_view(is_sealed=holes.is_sealed)),
    path("leaderboards/<str:mode>", BoardView.as_view(shared_period=holes.period)),
    path("schema", SchemaView.as_view(), name="schema"),
    path("docs", SpectacularSwaggerView.as_view(url_name="schema")),
]

urlpatterns = [
    path("api/v1/", include(api)),
    path("password-reset/", include(recovery.routes(partial(limit_posts, "password_reset")))),
    path("admin/login/", limit_posts("sign_in", admin.site.login)),
    # Stock routes that no page of ours uses, and that fail on a made-up id or field.
    re_path("^admin/(?:r|autocomplete)/", not_found, {"exception": Http404()}),
    path("admin/", admin.site.urls),
    path("", include("web.urls")),
]

handler400 = "api.problems.bad_request"
handler404 = "api.problems.not_found"
handler500 = "api.problems.server_error"
