"""Errors as RFC 9457 problem documents, and outside the API as pages.

Apps raise DRF exceptions: `default_code` is the stable code, and `extra`, if set, adds members.
"""

import logging
import math
import sys
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.exceptions import DisallowedHost
from django.db import DataError, IntegrityError, InterfaceError, OperationalError, connection
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import exceptions

from api.errors import PlayerGone, Unavailable

logger = logging.getLogger(__name__)

CONTENT_TYPE = "application/problem+json"
DATABASE_DOWN = (OperationalError, InterfaceError)
CODES_FOR_DRF = {
    "parse_error": "malformed",
    "not_authenticated": "unauthenticated",
    "authentication_failed": "unauthenticated",
    "permission_denied": "forbidden",
    "throttled": "rate_limited",
    "error": "server_error",
}
PAGE_HEADINGS = {
    404: gettext_lazy("Out of bounds"),
    429: gettext_lazy("Please wait a little"),
    503: gettext_lazy("Please wait a little"),
}


def codes() -> list[str]:
    """Every code that a problem can have, taken from the exceptions that the apps define."""
    found = {"invalid", "method_not_allowed", "not_found", *CODES_FOR_DRF.values()}
    kinds = [exceptions.APIException]
    for kind in kinds:
        kinds += kind.__subclasses__()
        if not kind.__module__.startswith("rest_framework"):
            found.add(CODES_FOR_DRF.get(kind.default_code, kind.default_code))
    return sorted(found)


def in_api(request: HttpRequest) -> bool:
    return f"{request.path_info}/".startswith(settings.API_ROOT)


def render(error: exceptions.APIException) -> HttpResponse:
    body: dict[str, Any] = {
        "type": "about:blank",
        "title": HTTPStatus(error.status_code).phrase,
        "status": error.status_code,
        "code": CODES_FOR_DRF.get(error.default_code, error.default_code),
        "detail": error.detail,
        **getattr(error, "extra", {}),
    }
    if isinstance(error.detail, dict):
        body["errors"] = errors = {
            field: _sentences(messages) for field, messages in error.detail.items()
        }
        body["detail"] = " ".join(
            f"{field}: {message}".removeprefix("non_field_errors: ")
            for field, messages in errors.items()
            for message in messages
        )
    response = JsonResponse(body, status=error.status_code, content_type=CONTENT_TYPE)
    if error.status_code == 401:
        response["WWW-Authenticate"] = "Bearer"
    if wait := getattr(error, "wait", None):
        response["Retry-After"] = math.ceil(wait)
    return response


def _sentences(messages: object) -> list[str]:
    """DRF nests the errors of a list's items and of an object's members, under their keys."""
    if isinstance(messages, dict):
        return [
            f"{key}: {sentence}".removeprefix("non_field_errors: ")
            for key, inner in messages.items()
            for sentence in _sentences(inner)
        ]
    if isinstance(messages, list):
        return [sentence for inner in messages for sentence in _sentences(inner)]
    return [str(messages)]


def render_for(request: HttpRequest, error: exceptions.APIException) -> HttpResponse:
    """A problem document in the API, and anywhere else a page that a person can read."""
    return render(error) if in_api(request) else render_page(error)


def render_page(error: exceptions.APIException) -> HttpResponse:
    wait = getattr(error, "wait", None)
    heading = PAGE_HEADINGS.get(error.status_code, _("That did not work"))
    context = {"heading": heading, "detail": error.detail, "temporary": bool(wait)}
    headers = {"Cache-Control": "no-store"} | ({"Retry-After": math.ceil(wait)} if wait else {})
    page = render_to_string("error.html", context)
    return HttpResponse(page, status=error.status_code, headers=headers)


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    """DRF's exception handler. None leaves the error to `server_error`."""
    if isinstance(error, exceptions.APIException):
        return render(error)
    if isinstance(error, Http404):
        return render(exceptions.NotFound())
    if isinstance(error, DATABASE_DOWN):
        return render(_database_down(error))
    if isinstance(error, DataError) and (encoding := _narrow_encoding()):
        message = _("This server's database is in {encoding}, and cannot hold that text.").format(
            encoding=encoding
        )
        return render(exceptions.ValidationError({"non_field_errors": [message]}))
    if isinstance(error, IntegrityError):
        # The account was deleted on another device while this request was writing to it.
        player = context["request"].user
        if player and not get_user_model()._default_manager.filter(pk=player.pk).exists():
            return render(PlayerGone())
    return None


def _narrow_encoding() -> str | None:
    """A new database must be in UTF8, but the first release would start on any."""
    if connection.vendor != "postgresql" or connection.connection is None:
        return None
    encoding: str = connection.connection.info.parameter_status("server_encoding")
    return None if encoding == "UTF8" else encoding


def _database_down(error: BaseException) -> Unavailable:
    logger.warning("The database is unavailable: %s", error)
    return Unavailable(_("The database is unavailable. Try again shortly."))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return render(exceptions.ParseError(_("The Host header is not in ALLOWED_HOSTS.")))
    return render_for(request, exceptions.ParseError(_("The request cannot be read.")))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = _("There is no such route.") if in_api(request) else _("There is no such page.")
    return render_for(request, exceptions.NotFound(detail))


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(error := sys.exception(), DATABASE_DOWN):
        return render_for(request, _database_down(error))
    if isinstance(error, Unavailable):
        return render_for(request, error)
    failure = exceptions.APIException(_("The server failed. The fault has been logged."))
    return render_for(request, failure)
