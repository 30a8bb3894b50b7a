"""What is settled about a request before any view sees it."""

import re
from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.exceptions import BadRequest, RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from api import problems
from api.errors import TooLarge
from api.handlers import Handler

BOUNDARY = re.compile(r';\s*boundary=("[^";]*"|[^;\s]*)', re.IGNORECASE)


def with_readable_bodies(application: WSGIApplication) -> WSGIApplication:
    """Correct two things that Django gets wrong as it builds a request."""

    def mend(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # It would decode by whatever codec `charset` names, such as hex. Everything here is UTF-8.
        if ";" in (content_type := environ.get("CONTENT_TYPE", "")):
            boundary = BOUNDARY.search(content_type)
            environ["CONTENT_TYPE"] = content_type.split(";")[0] + (boundary[0] if boundary else "")
        # It would drop a body that comes with no length, as a chunked one does.
        unmeasured = environ.get("wsgi.input_terminated") and not environ.get("CONTENT_LENGTH")
        if unmeasured and environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
            body = environ["wsgi.input"].read(body_limit(environ["PATH_INFO"]) + 1)
            environ["wsgi.input"] = BytesIO(body)
            environ["CONTENT_LENGTH"] = str(len(body))
        return application(environ, start_response)

    return mend


def screen_requests(get_response: Handler) -> Handler:
    """Refuse oversized bodies and NULs, which PostgreSQL cannot hold, and route API paths."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if "\0" in request.path_info:
            raise Http404
        in_api = problems.in_api(request)
        length = request.META.get("CONTENT_LENGTH") or "0"
        if length.isdecimal() and int(length) > body_limit(request.path_info):
            if in_api:
                return problems.render(TooLarge())
            raise RequestDataTooBig
        if "%00" in request.META.get("QUERY_STRING", ""):
            if in_api:
                return problems.render(ValidationError({"query": [_("NUL is not allowed.")]}))
            raise BadRequest
        if not in_api:
            return get_response(request)

        request.path_info = request.path_info.removesuffix("/")
        response = get_response(request)
        if not response.has_header("Cache-Control"):
            patch_cache_control(response, no_store=True)
        return response

    return middleware


def body_limit(path: str) -> int:
    in_api = path.startswith(settings.API_ROOT)
    return settings.API_BODY_LIMIT if in_api else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
