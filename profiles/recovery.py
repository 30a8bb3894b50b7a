"""Recovering an account by email: Django's own reset flow, switched on by EMAIL_URL."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.conf import settings
from django.contrib.auth import forms, views
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import URLPattern, path

from accounts import players, tokens
from accounts.models import Player

View = Callable[..., HttpResponseBase]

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
        with transaction.atomic():
            players.lock(player)
            player.save(update_fields=["password"])
            tokens.end_tokens(player)
        return player


class AskView(views.PasswordResetView):
    form_class = AskForm
    template_name = "recovery/ask.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.GOLF_RECOVERY:
            return render(request, "recovery/off.html")
        return super().dispatch(request, *args, **kwargs)


def routes(limited: Callable[[View], View]) -> list[URLPattern]:
    """`limited` wraps the view that sends mail in its rate limit."""
    sent = views.PasswordResetDoneView.as_view(template_name="recovery/sent.html")
    choose = views.PasswordResetConfirmView.as_view(
        template_name="recovery/choose.html", form_class=NewPasswordForm
    )
    done = views.PasswordResetCompleteView.as_view(template_name="recovery/done.html")
    return [
        path("", limited(AskView.as_view()), name="password_reset"),
        path("sent/", sent, name="password_reset_done"),
        path("done/", done, name="password_reset_complete"),
        path("<uidb64>/<token>/", choose, name="password_reset_confirm"),
    ]
