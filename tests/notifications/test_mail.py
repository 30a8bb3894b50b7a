"""Reset mail, through a mail server on loopback that refuses it at first."""

from datetime import timedelta
from email import message_from_bytes

import pytest
from aiosmtpd.controller import Controller

from notifications import mail
from notifications.models import Message
from notifications.sending import send_due
from tests.factories import PlayerFactory
from tests.support.waiting import free_port


class MailServer:
    def __init__(self):
        self.answer, self.offered = "451 Try ada@example.com later", []

    async def handle_DATA(self, server, session, envelope):
        self.offered.append(message_from_bytes(envelope.content))
        return self.answer


@pytest.fixture
def smtp(db, clock, settings, client):
    """A mail server, and a reset mail for Ada that it has refused once."""
    settings.GOLF_RECOVERY = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    server = MailServer()
    controller = Controller(server, "127.0.0.1", settings.EMAIL_PORT, ready_timeout=60)
    controller.start()
    server.ada = PlayerFactory(email="ada@example.com")
    client.post("/password-reset/", {"email": "ada@example.com"})
    send_due()
    yield server
    controller.stop()


def test_refused_mail_is_sent_again_within_a_minute_under_the_same_id(smtp, clock):
    waiting = Message.objects.get()
    assert waiting.error == "The mail server answered 451."
    assert "password-reset" not in str(waiting.content)
    smtp.answer = "250 OK"
    clock.shift(timedelta(minutes=1))
    send_due()
    first, second = smtp.offered
    assert first["Message-ID"] == second["Message-ID"]
    assert list(Message.objects.values_list("state", "content")) == [("sent", {})]


def test_it_is_tried_for_an_hour(smtp, clock):
    asked_at = Message.objects.get().created_at
    while due_at := Message.objects.get().due_at:
        clock.move_to(last_attempt := due_at)
        send_due()
    assert round((last_attempt - asked_at) / timedelta(minutes=1)) == 60
    assert list(Message.objects.values_list("state", "content")) == [("failed", {})]


@pytest.mark.parametrize("minutes", [1, 120], ids=["account deleted", "long outage"])
def test_it_is_dropped_once_nobody_wants_it(smtp, clock, minutes):
    if minutes == 1:
        smtp.ada.delete()
    clock.shift(timedelta(minutes=minutes))
    send_due()
    assert (len(smtp.offered), Message.objects.get().state) == (1, "dropped")


def test_a_full_outbox_says_so(smtp, client, monkeypatch):
    monkeypatch.setattr(mail, "MAX_WAITING", 1)
    assert "Too much mail" in client.post("/password-reset/", {"email": "b@example.com"}).text
