from django.contrib import admin
from django.http import Http404
from django.urls import path, re_path

from api.problems import not_found
from api.throttling import limit_posts

urlpatterns = [
    path("login/", limit_posts("sign_in", admin.site.login)),
    # These are Django's own routes. No page of ours uses them, and a made-up id crashes them.
    re_path("^(?:r|autocomplete)/", not_found, {"exception": Http404()}),
    path("", admin.site.urls),
]
