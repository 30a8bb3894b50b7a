"""Recovering an account by email: Django's own reset flow, switched on by EMAIL_URL."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.conf import settings
from django.contrib.auth import forms, views
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

from accounts import players
from accounts.models import Player

outbox = ThreadPoolExecutor(1, thread_name_prefix="mail")


class AskForm(forms.PasswordResetForm):
    def get_users(self, email: str) -> Iterable[Player]:
        found = Player.objects.filter(email__iexact=email, banned=False, guest=False)
        # The one mail must not reach an address that only the database takes for the same.
        return [player for player in found if player.email.lower() == email.lower()]

    def save(self, *args: Any, **kwargs: Any) -> None:
        """One mail for all the accounts with the address, which anyone can give to any number."""
        self.links: list[dict[str, Any]] = []
        super().save(*args, **kwargs)
        if self.links:
            context = {"links": self.links, "user": self.links[0]["user"]}
            mail = "recovery/subject.txt", "recovery/email.txt", context
            # Waiting for the mail server would tell, by the delay, that the address is known.
            outbox.submit(super().send_mail, *mail, None, self.links[0]["email"])

    def send_mail(self, subject: str, body: str, context: Any, *args: Any, **kwargs: Any) -> None:  # type: ignore[override]
        self.links.append(context)


class NewPasswordForm(forms.SetPasswordForm):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> Player:
        player: Player = super().save(commit=False)
        return players.set_password(player, player.password)


class AskView(views.PasswordResetView):
    form_class = AskForm
    template_name = "recovery/ask.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.GOLF_RECOVERY:
            return render(request, "recovery/off.html")
        return super().dispatch(request, *args, **kwargs)


class ChooseView(views.PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "recovery/choose.html"
