"""Recovering an account by email: Django's own reset flow, switched on by EMAIL_URL."""

from typing import Any

from django.conf import settings
from django.contrib.auth import forms, views
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from accounts import players
from accounts.models import Player
from api.errors import Unavailable
from notifications import mail, sending
from notifications.addresses import site_url


class NewPasswordForm(forms.SetPasswordForm):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> Player:
        player: Player = super().save(commit=False)
        return players.set_password(player, player.password)


class AskView(views.PasswordResetView):
    template_name = "recovery/ask.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.GOLF_RECOVERY:
            return render(request, "recovery/off.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: forms.PasswordResetForm) -> HttpResponse:
        try:
            message = mail.queue_password_reset(form.cleaned_data["email"], site_url(self.request))
        except Unavailable as refusal:
            form.add_error(None, str(refusal))
            return self.form_invalid(form)
        sending.send_soon(message)
        return redirect(self.get_success_url())


class ChooseView(views.PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "recovery/choose.html"


def open_link(request: HttpRequest) -> HttpResponse:
    """A link's secret is in its fragment, which this page's script posts back."""
    if request.method != "POST":
        return render(request, "recovery/open.html")
    uid, _, token = request.POST.get("link", "").partition("/")
    view = ChooseView()
    if not view.token_generator.check_token(view.get_user(uid), token):
        return render(request, view.template_name)
    request.session[views.INTERNAL_RESET_SESSION_TOKEN] = token
    return redirect("password_reset_confirm", uid, view.reset_url_token)
