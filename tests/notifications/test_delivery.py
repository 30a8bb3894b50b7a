import ssl
from datetime import timedelta
from threading import Event

import pytest
import standardwebhooks
import trustme
from django.utils import timezone

from notifications import outbox, posting
from notifications.models import Message, Webhook
from notifications.sending import send_due
from tests.notifications.receiver import Receiver
from tests.support.api import at_once


def last_delivery(owner):
    return owner.listed()[0]["last_delivery"]


def test_a_ping_verifies_with_the_standard_webhooks_library(owner, receiver):
    owner.ping(webhook := owner.add(receiver.url))
    send_due()
    send_due()
    [post] = receiver.posts
    payload = standardwebhooks.Webhook(webhook["secret"]).verify(post.body, post.headers)
    assert payload.keys() == {"type", "timestamp", "data"}
    assert (payload["type"], payload["data"]["club"]["name"]) == ("ping", "Owls")
    assert last_delivery(owner).items() >= {"event": "ping", "ok": True, "status": 200}.items()
    assert Message.objects.get().content == {}


def test_a_dead_receiver_is_retried_for_a_day_with_one_id_and_then_switched_off(
    owner, receiver, clock, settings, mailoutbox
):
    settings.GOLF_RECOVERY = True
    receiver.answers(500)
    owner.ping(webhook := owner.add(receiver.url))
    times = []
    while due_at := Message.objects.get(event="ping").due_at:
        clock.move_to(due_at)
        send_due()
        times.append(due_at)
    assert times[1] - times[0] < timedelta(minutes=1)
    assert round((times[-1] - times[0]) / timedelta(hours=1)) == 24
    assert len(receiver.posts) == len(times) < 20
    assert len({(post.headers["webhook-id"], post.body) for post in receiver.posts}) == 1
    assert not owner.listed()[0]["active"]
    [notice] = mailoutbox
    assert notice.to == ["owner@example.com"]
    assert "answered 500" in notice.body

    receiver.answers(204)
    owner.ping(webhook)
    send_due()
    assert (owner.listed()[0]["active"], last_delivery(owner)["ok"]) == (True, True)


def test_one_failure_after_our_own_outage_switches_nothing_off(owner, receiver, clock):
    receiver.answers(500)
    owner.ping(owner.add(receiver.url))
    clock.shift(timedelta(days=2))
    send_due()
    assert (Message.objects.get().state, owner.listed()[0]["active"]) == ("failed", True)


@pytest.mark.parametrize(
    ("format", "status", "active"),
    [("standard", 410, False), ("discord", 404, False), ("standard", 404, True)],
)
def test_a_receiver_that_says_it_is_gone_is_switched_off(owner, receiver, format, status, active):
    receiver.answers(status)
    owner.ping(owner.add(receiver.url, format))
    send_due()
    assert owner.listed()[0]["active"] == active


@pytest.mark.parametrize(
    ("status", "word", "state", "active"),
    [
        (404, "no_service", "failed", False),
        (403, "action_prohibited", "failed", False),
        (400, "invalid_payload", "failed", True),
        (404, "<h1>Private</h1>", "waiting", True),
    ],
)
def test_slacks_refusals_are_final_and_shown(owner, receiver, status, word, state, active):
    receiver.answers(status, body=word.encode())
    owner.ping(owner.add(receiver.url, "slack"))
    send_due()
    assert (Message.objects.get(event="ping").state, owner.listed()[0]["active"]) == (state, active)
    assert (word in last_delivery(owner)["error"]) == (state == "failed")


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        ({"Retry-After": "600"}, b""),
        ({"Retry-After": "Tue, 05 Jan 2027 12:10:00 GMT"}, b""),
        ({}, b'{"retry_after": 600.5}'),
    ],
)
def test_a_429_holds_back_all_of_that_webhooks_messages(owner, receiver, clock, headers, body):
    receiver.answers(429, headers, body)
    owner.ping(webhook := owner.add(receiver.url, "discord"))
    owner.ping(webhook)
    send_due()
    receiver.answers(204)
    clock.shift(timedelta(minutes=8))
    send_due()
    assert len(receiver.posts) == 1
    clock.shift(timedelta(minutes=3))
    send_due()
    assert len(receiver.posts) == 3


@pytest.mark.parametrize("wait", ["nan", "inf", "-5", "soon", "9" * 400])
def test_an_absurd_wait_is_at_most_a_day(owner, receiver, wait):
    receiver.answers(429, {"Retry-After": wait}, f'{{"retry_after": {wait}}}'.encode())
    owner.ping(owner.add(receiver.url))
    send_due()
    assert last_delivery(owner)["status"] == 429
    assert Webhook.objects.get().ready_at <= timezone.now() + timedelta(days=1)


def test_slack_gets_one_message_a_second(owner, receiver, clock):
    clock.move_to(timezone.now(), tick=False)
    webhook = owner.add(receiver.url, "slack")
    owner.ping(webhook)
    owner.ping(webhook)
    for sent in (1, 2):
        send_due()
        assert len(receiver.posts) == sent
        clock.shift(1)


def test_a_redirect_is_not_followed(owner, receiver):
    receiver.answers(307, {"Location": f"{receiver.url}/moved"})
    owner.ping(owner.add(receiver.url))
    send_due()
    assert [post.path for post in receiver.posts] == ["/hook"]
    assert "redirect" in last_delivery(owner)["error"]


@pytest.mark.parametrize(
    ("start", "piece", "error"),
    [
        (b"HTTP/1.1 200 OK\r\nX-Slow: ", b"x", "did not answer within"),
        (b"HTTP/1.1 429 Wait\r\n\r\n", b"x" * 5000, "answered 429"),
        (b"Hello\r\n\r\n", b"", "not HTTP"),
    ],
    ids=["endless headers", "endless body", "not HTTP"],
)
def test_an_answer_that_never_ends_is_cut_off(owner, receiver, monkeypatch, start, piece, error):
    def answer(handler):
        handler.wfile.write(start)
        while not receiver.stopping.wait(0.05):
            handler.wfile.write(piece)

    if "within" in error:
        monkeypatch.setattr(posting, "TOTAL_SECONDS", 0.5)
    receiver.answer = answer
    owner.ping(owner.add(receiver.url))
    send_due()
    assert error in last_delivery(owner)["error"]


def test_a_slow_receiver_delays_no_other_even_for_a_later_message(owner, receiver, clock):
    others_done, accept = Event(), receiver.answer

    def answer(handler):
        if handler.path == "/hook/slow":
            clock.shift(5)  # The other message falls due only now.
            assert others_done.wait(10)
        else:
            others_done.set()
        accept(handler)

    receiver.answer = answer
    owner.ping(owner.add(f"{receiver.url}/slow"))
    owner.ping(quick := owner.add(receiver.url))
    Message.objects.filter(webhook=quick["id"]).update(due_at=timezone.now() + timedelta(seconds=5))
    send_due()
    assert [webhook["last_delivery"]["ok"] for webhook in owner.listed()] == [True, True]


def test_the_address_is_checked_again_on_connecting(owner, receiver, settings):
    owner.ping(owner.add(receiver.url))
    settings.GOLF_WEBHOOK_NETWORKS = []
    send_due()
    assert receiver.posts == []
    assert "private or local" in last_delivery(owner)["error"]


@pytest.mark.parametrize(("certified", "ok"), [("chat.example", True), ("other.example", False)])
def test_https_goes_to_the_checked_address_and_verifies_the_name(
    owner, receiver, hosts, monkeypatch, certified, ok
):
    class AnswersOnce(list):
        def __iter__(self):
            return iter([hosts.pop("chat.example")[0]])

    authority = trustme.CA()
    ours, theirs = ssl.create_default_context(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.configure_trust(ours)
    authority.issue_cert(certified).configure_cert(theirs)
    monkeypatch.setattr(posting, "_tls_context", lambda: ours)
    with Receiver(theirs) as secure:
        host = f"chat.example:{secure.server_port}"
        owner.ping(owner.add(f"https://{host}/hook"))
        hosts["chat.example"] = AnswersOnce(["127.0.0.1"])
        send_due()
    assert last_delivery(owner)["ok"] == ok
    assert [post.headers["Host"] for post in secure.posts] == [host] * ok


def test_a_message_whose_sender_died_is_sent_within_a_minute(owner, receiver, clock):
    owner.ping(owner.add(receiver.url))
    assert outbox.claim(Message.objects.get())
    send_due()
    assert receiver.posts == []
    clock.shift(timedelta(minutes=1))
    send_due()
    assert len(receiver.posts) == 1


def test_two_senders_send_each_message_once(transactional_db, owner, receiver):
    for _ in range(5):
        owner.ping(owner.add(receiver.url))
    at_once(send_due, send_due)
    assert len(receiver.posts) == len({post.headers["webhook-id"] for post in receiver.posts}) == 5


def test_messages_are_forgotten_after_a_week(owner, receiver, clock):
    owner.ping(owner.add(receiver.url))
    send_due()
    for days, kept in [(6, True), (2, False)]:
        clock.shift(timedelta(days=days))
        outbox.remove_old()
        assert Message.objects.exists() == kept
    assert last_delivery(owner)["ok"]
