"""Choosing the language of a request."""

from collections.abc import Callable
from contextlib import nullcontext
from datetime import timedelta

from django.conf import settings
from django.conf.locale import LANG_INFO
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import patch_vary_headers
from django.utils.translation.trans_real import parse_accept_lang_header

from languages.catalogues import ENGLISH, offered, speaking

COOKIE = "golf-language"
"""The choice that a player made in the browser. The pages heed it, and the API does not."""
COOKIE_LIFE = timedelta(days=400)


def accepted(header: str) -> str:
    """The offered language that best fits an Accept-Language header."""
    for wanted, quality in parse_accept_lang_header(header):
        if quality and (language := nearest(wanted)):
            return language
    return ENGLISH


def nearest(tag: str) -> str | None:
    """The offered language for a tag such as `de-AT` or `zh_CN`, if there is one."""
    known = {language.lower(): language for language in offered()}
    tag = tag.strip().lower().replace("_", "-")
    primary = tag.split("-")[0]
    same_script = LANG_INFO.get(tag, {}).get("fallback", [])
    relatives = (other for other in known if other.split("-")[0] == primary)
    candidates = (tag, *same_script, tag.rpartition("-")[0], primary, *relatives)
    return next((known[candidate] for candidate in candidates if candidate in known), None)


def choose_language(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path_info.startswith(("/admin/", settings.STATIC_URL)):
            return get_response(request)
        in_api = request.path_info.startswith(settings.API_ROOT)
        chosen = None if in_api else nearest(request.COOKIES.get(COOKIE, ""))
        language = chosen or accepted(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
        with nullcontext() if language == ENGLISH else speaking(language):
            response = get_response(request)
        response["Content-Language"] = language
        patch_vary_headers(response, ["Accept-Language", *([] if in_api else ["Cookie"])])
        if chosen and request.path_info == "/":
            # Safari keeps a cookie for only a week if a script set it.
            secure = request.is_secure()
            response.set_cookie(COOKIE, chosen, COOKIE_LIFE, samesite="Lax", secure=secure)
        return response

    return middleware
