"""Keeping what was typed into a form that arrived after its sign-in had ended."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.views import csrf

from api import throttling

SESSION_KEY = "draft"
# Anyone can post a form, so a draft is limited in size, in lifetime and by the sign-in rate.
MAX_CHARACTERS = 64_000
KEPT_SECONDS = 60 * 60
RESTORED = "Your sign-in had ended, so nothing was changed. Check the form and send it again."


def keep(request: HttpRequest) -> None:
    typed = {
        name: values
        for name, values in request.POST.lists()
        if name != "csrfmiddlewaretoken" and "password" not in name and name != "again"
    }
    if not typed or len(str(typed)) > MAX_CHARACTERS:
        return
    try:
        throttling.hit("sign_in", throttling.address_of(request))
    except throttling.RateLimited:
        return
    request.session[SESSION_KEY] = {"url": request.get_full_path(), "fields": typed}
    if not request.user.is_authenticated:
        request.session.set_expiry(KEPT_SECONDS)


def take(request: HttpRequest) -> QueryDict | None:
    """The draft of the form at this address, if there is one. It is given only once."""
    if request.session.get(SESSION_KEY, {}).get("url") != request.get_full_path():
        return None
    fields = QueryDict(mutable=True)
    for name, values in request.session.pop(SESSION_KEY)["fields"].items():
        fields.setlist(name, values)
    messages.warning(request, RESTORED)
    return fields


@receiver(user_logged_in)
def restore_usual_expiry(request: HttpRequest, **kwargs: Any) -> None:
    request.session.set_expiry(None)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in again on another tab renews the CSRF token, and so outdates every open form."""
    in_admin = request.path_info.startswith("/admin/")
    if not (in_admin and reason == "CSRF token from POST incorrect."):
        return csrf.csrf_failure(request, reason)
    keep(request)
    return HttpResponseRedirect(request.get_full_path())
