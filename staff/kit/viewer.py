"""Who is looking at the page being made, so that it links only to pages that they may open.

Django does not pass the request to a list's columns, so it is kept in a context variable.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

_request: ContextVar[HttpRequest] = ContextVar("admin_request")


def render(
    view: Callable[..., HttpResponse], request: HttpRequest, *args: Any, **kwargs: Any
) -> HttpResponse:
    """Call a view and render its template, with `may_view` answering for this request."""
    token = _request.set(request)
    try:
        response = view(request, *args, **kwargs)
        return response.render() if isinstance(response, TemplateResponse) else response
    finally:
        _request.reset(token)


def may_view(model: type[Model]) -> bool:
    if not admin.site.is_registered(model):
        return False
    return admin.site.get_model_admin(model).has_view_permission(_request.get())
