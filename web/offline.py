"""What makes the client an app that installs and opens offline: its manifest and service worker."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from community import site
from languages import catalogues
from web import static_files
from web.previews import SITE_DESCRIPTION

WORKER_SOURCE = "web/service-worker.js"
KEPT_OFFLINE = ("web/js/", "web/css/", "web/favicon.svg", "web/old-browser.js")


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    # With no version in their URLs, an upgrade does not look like a change of icon.
    icons = [
        {
            "src": f"{settings.STATIC_URL}web/pictures/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": "/",
        "name": site.current().name,
        "lang": catalogues.current(),
        "description": SITE_DESCRIPTION,
        "start_url": "/",
        "display": "standalone",
        "background_color": "#1d6647",
        "theme_color": "#cfe9ee",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, because a worker controls only the pages at or below its own URL."""
    files = static_files.files()
    release = {
        "version": static_files.version(),
        "files": [static(name) for name in files if name.startswith(KEPT_OFFLINE)],
        "catalogues": {
            language: static(static_files.catalogue_name(language))
            for language in catalogues.sources()
        },
    }
    script = f"const RELEASE = {json.dumps(release)};\n{files[WORKER_SOURCE].content.decode()}"
    response = HttpResponse(script, content_type="text/javascript; charset=utf-8")
    response["Content-Security-Policy"] = "default-src 'none'; connect-src 'self'"
    return response
