"""The privacy and terms pages, which staff write in Markdown, and robots.txt."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from community import site

CONTENT_SECURITY_POLICY = "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'"

# With `html` off, any HTML in the text is escaped. The parser also refuses javascript: links.
_markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


def default_privacy() -> str:
    return render_to_string("community/privacy.md").strip()


@require_safe
@cache_control(no_cache=True)
def privacy(request: HttpRequest) -> HttpResponse:
    return _page(request, _("Privacy"), site.current().privacy or default_privacy())


@require_safe
@cache_control(no_cache=True)
def terms(request: HttpRequest) -> HttpResponse:
    if not (text := site.current().terms):
        raise Http404
    return _page(request, _("Terms"), text)


@require_safe
@cache_control(public=True, max_age=60 * 60)
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "community/robots.txt", content_type="text/plain; charset=utf-8")


def _page(request: HttpRequest, title: str, text: str) -> HttpResponse:
    context = {"title": title, "body": mark_safe(_markdown.render(text))}
    response = render(request, "community/page.html", context)
    response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    return response
