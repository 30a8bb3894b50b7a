"""The admin site's name and look."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminPasswordChangeForm
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.views import PasswordChangeView
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse_lazy

from accounts import players
from accounts.guesses import count_guess


class OwnPasswordForm(AdminPasswordChangeForm):
    """Like any other change of password, it ends the account's tokens."""

    def save(self, commit: bool = True) -> Any:
        player: Any = super().save(commit=False)
        with transaction.atomic():
            players.set_password(player, player.password)
            LogEntry.objects.log_actions(player.pk, [player], CHANGE, "Changed their own password.")
        return player


def sign_in(request: HttpRequest) -> HttpResponseBase:
    if request.method == "POST":
        count_guess(request, request.POST.get("username", ""))
    return admin.site.login(request)


def password_change(request: HttpRequest) -> HttpResponseBase:
    return PasswordChangeView.as_view(
        form_class=OwnPasswordForm,
        success_url=reverse_lazy("admin:password_change_done"),
        extra_context=admin.site.each_context(request),
    )(request)


admin.site.site_header = admin.site.site_title = "Daily Golf"
admin.site.index_title = "Clubhouse"
admin.site.index_template = "staff/home/index.html"
admin.site.enable_nav_sidebar = False
admin.site.password_change = password_change  # type: ignore[assignment, method-assign]
