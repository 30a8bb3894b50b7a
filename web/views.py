"""The one page that holds the browser client."""

from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
        # With no policy allowed, the browser refuses to parse any string as HTML.
        "require-trusted-types-for 'script'",
        "trusted-types 'none'",
    ]
)

STATIC = Path(__file__).parent / "static"

# Naming the table's modules up front fetches them in one round trip, not one per level of imports.
TABLE_MODULES = sorted(
    module.relative_to(STATIC).as_posix()
    for pattern in ("web/js/*.js", "web/js/table/*.js")
    for module in STATIC.glob(pattern)
)


@require_safe
@cache_control(no_cache=True)
def client(request: HttpRequest) -> HttpResponse:
    response = render(request, "web/index.html", {"modules": TABLE_MODULES})
    response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    return response
