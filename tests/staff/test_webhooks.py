from notifications import mail
from notifications.models import Webhook
from tests.notifications.conftest import Owner
from tests.staff.desk import history, url_of


def test_staff_see_and_remove_a_webhook_but_never_its_secrets(boss):
    owner = Owner()
    webhook = Webhook.objects.create(
        club_id=owner.club["id"], url="https://chat.example/T0KEN", format="slack"
    )
    owner.ping({"id": webhook.pk})
    mail.queue_password_reset("ada@example.com", "http://testserver")
    outbox = "/admin/notifications/message/"
    pages = "".join(map(boss.read, ["/admin/notifications/webhook/", url_of(webhook), outbox]))
    assert all(text in pages for text in ("chat.example", "ping", "password.reset"))
    assert not any(text in pages for text in ("T0KEN", webhook.secret, "ada@example.com"))
    assert [row.event for row in boss.rows(outbox, q=webhook.pk)] == ["ping"]
    boss.do(url_of(webhook, "delete"))
    assert owner.listed() == []
    assert history() == [(boss.player, "Removed the Slack webhook of Owls.")]
