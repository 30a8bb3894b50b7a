"""The admin site: its name, its sign-in, and what wraps every one of its pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminPasswordChangeForm
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.views import PasswordChangeView
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse_lazy

from accounts import players
from accounts.guesses import count_guess
from community import site
from staff.kit import drafts, viewer
from staff.kit.repeats import handle_once


class OwnPasswordForm(AdminPasswordChangeForm):
    """Like any other change of password, it ends the account's tokens."""

    def save(self, commit: bool = True) -> Any:
        player: Any = super().save(commit=False)
        with transaction.atomic():
            players.set_password(player, player.password)
            LogEntry.objects.log_actions(player.pk, [player], CHANGE, "Changed their own password.")
        return player


class StaffSite(admin.AdminSite):
    index_title = "Clubhouse"
    index_template = "staff/home/index.html"
    enable_nav_sidebar = False

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        name = site.current().name
        return super().each_context(request) | {"site_header": name, "site_title": name}

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def for_staff(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            try:
                return handle_once(request, lambda: viewer.render(view, request, *args, **kwargs))
            except PermissionDenied:
                context = self.each_context(request) | {"title": "You may not open this page"}
                return TemplateResponse(request, "staff/kit/forbidden.html", context, status=403)

        protected = super().admin_view(for_staff, cacheable)

        @wraps(protected)
        def for_anyone(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if not self.has_permission(request):
                drafts.keep(request)
            return protected(request, *args, **kwargs)

        return for_anyone

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "POST":
            count_guess(request, request.POST.get("username", ""))
        return super().login(request, extra_context)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return PasswordChangeView.as_view(
            form_class=OwnPasswordForm,
            success_url=reverse_lazy("admin:password_change_done"),
            extra_context=self.each_context(request),
        )(request)
