from django.core.management import call_command

from notifications import mail, outbox
from notifications.sending import send_due
from tests.factories import PlayerFactory


def test_a_copy_sends_nothing_until_it_is_said_to_be_live(owner, receiver, mailoutbox, client):
    client.force_login(PlayerFactory(operator=True))
    call_command("go_live", "--undo")
    owner.ping(owner.add(receiver.url))
    reset = mail.queue_password_reset("owner@example.com", "https://golf.example.com")
    send_due()
    assert not outbox.claim(reset)  # Which is how a web process sends a mail at once.
    assert (receiver.posts, mailoutbox) == ([], [])
    assert "golf manage go_live" in client.get("/admin/").text

    call_command("go_live")
    send_due()
    assert (len(receiver.posts), len(mailoutbox)) == (1, 1)
    assert "golf manage go_live" not in client.get("/admin/").text
