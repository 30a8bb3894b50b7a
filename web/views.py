"""The one page that holds the browser client."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from languages import catalogues
from web import static_files
from web.previews import SITE_DESCRIPTION, Preview

CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "manifest-src 'self'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
        # The one policy allowed (js/offline.js) makes no HTML, so no string can be parsed as HTML.
        "require-trusted-types-for 'script'",
        "trusted-types service-worker",
    ]
)


@require_safe
@cache_control(no_cache=True)
def client(
    request: HttpRequest, describe: Callable[..., Preview | None] | None = None, **link: str
) -> HttpResponse:
    """`describe` gives the preview of a link that one player sends to another."""
    language = catalogues.current()
    context = {
        "language": language,
        "catalogue": language != catalogues.ENGLISH and static_files.catalogue_name(language),
        "modules": _first_load_modules(),
        "preview": describe and describe(request, **link),
        "description": SITE_DESCRIPTION,
        "picture": request.build_absolute_uri(f"{settings.STATIC_URL}web/pictures/preview.png"),
    }
    response = render(request, "web/index.html", context)
    response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    return response


def _first_load_modules() -> list[str]:
    """Naming them up front fetches them in one round trip, not one for each level of imports."""
    folders = ("web/js", "web/js/table", "web/js/today")
    in_folders = [name for name in static_files.files() if name.rpartition("/")[0] in folders]
    return [*in_folders, "web/js/boards/periods.js"]
