"""The mail that the site sends.

A mail is written only as it is sent. So the outbox never holds a reset link, and a mail goes only
to those who should get it by then.
"""

from collections.abc import Callable
from datetime import timedelta
from smtplib import SMTPResponseException
from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from accounts.models import Player
from api.errors import Unavailable
from community import site
from languages.catalogues import speaking
from notifications.models import IS_MAIL, Message, Webhook
from notifications.outcomes import Outcome, said

MAX_WAITING = 5000
PASSWORD_RESET, WEBHOOK_OFF = "password.reset", "webhook.off"


def queue_password_reset(address: str, site_url: str) -> Message:
    """The address is looked up later, so that the time taken cannot tell whether it is known."""
    if Message.objects.filter(IS_MAIL, due_at__isnull=False).count() >= MAX_WAITING:
        raise Unavailable(_("Too much mail is waiting to be sent. Try again in an hour."))
    lifetime = timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    return _queue(PASSWORD_RESET, {"address": address, "site_url": site_url}, lifetime)


def queue_webhook_notice(webhook: Webhook) -> None:
    if settings.GOLF_RECOVERY:
        _queue(WEBHOOK_OFF, {"webhook": webhook.pk}, timedelta(days=1))


def _queue(event: str, content: dict[str, Any], lifetime: timedelta) -> Message:
    expires_at = timezone.now() + lifetime
    return Message.objects.create(event=event, content=content, expires_at=expires_at)


def write(message: Message) -> EmailMessage | None:
    """The mail for a row of the outbox, or None if there is nobody to send it to."""
    if mail := WRITERS[message.event](**message.content):
        domain = mail.from_email.rpartition("@")[2].rstrip(">")
        mail.extra_headers["Message-ID"] = f"<{message.pk.hex}@{domain}>"
    return mail


def send(mail: EmailMessage) -> Outcome:
    """An SMTP server's own words are left out of the error, because they may quote the address."""
    try:
        mail.send()
    except SMTPResponseException as error:
        # Not translated: only staff read it.
        return Outcome(f"The mail server answered {error.smtp_code}.")
    except OSError as error:
        # Not translated: only staff read it.
        return Outcome(f"The mail server did not take it: {type(error).__name__}.")
    return Outcome()


def _password_reset(address: str, site_url: str) -> EmailMessage | None:
    """One mail serves all the accounts with the address, which anyone can give to any number."""
    found = Player.objects.filter(email__iexact=address, banned=False, guest=False)
    # The one mail must not reach an address that only the database takes for the same.
    players = [player for player in found if player.email.lower() == address.lower()]
    if not players:
        return None
    links = {player.username: site_url + _reset_path(player) for player in players}
    return _render("password_reset", players[0], {"links": links})


def _reset_path(player: Player) -> str:
    uid = urlsafe_base64_encode(str(player.pk).encode())
    token = default_token_generator.make_token(player)
    # A browser sends no fragment, so no proxy can log it.
    return f"{reverse('password_reset_open')}#{uid}/{token}"


def _webhook_notice(webhook: str) -> EmailMessage | None:
    disabled = Webhook.objects.filter(pk=webhook, disabled_at__isnull=False).first()
    if disabled is None or not (owner := disabled.club.owner).email:
        return None
    return _render(
        "webhook_off", owner, {"webhook": disabled, "error": lambda: said(disabled.last_error)}
    )


def _render(template: str, player: Player, context: dict[str, Any]) -> EmailMessage:
    """The template's first line is the subject."""
    with speaking(player.language):
        text = render_to_string(
            f"notifications/{template}.txt", context | {"site_name": site.current().name}
        )
    subject, body = text.split("\n", 1)
    return EmailMessage(subject, f"{body.strip()}\n", to=[player.email])


WRITERS: dict[str, Callable[..., EmailMessage | None]] = {
    PASSWORD_RESET: _password_reset,
    WEBHOOK_OFF: _webhook_notice,
}
