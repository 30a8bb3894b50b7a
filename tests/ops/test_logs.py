import logging
import re

import pytest
import requests

from ops.monitoring import logs
from tests.ops.crowd import call, play_a_hole, sign_up
from tests.ops.watching import METRICS_TOKEN, query, records, running, scrape
from tests.support.deals import BOARD_TEXT, CLEAR, DEAL
from tests.support.server import Server
from tests.support.waiting import wait_for

PASSWORD = "fairway-bunker-9"

RESET_LINK = """
from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode
ada = Player.objects.get(username="ada")
uid = urlsafe_base64_encode(str(ada.pk).encode())
print(f"/password-reset/{uid}/{default_token_generator.make_token(ada)}/")
"""


@pytest.mark.exhaustive
def test_failing_requests_and_tasks_are_logged_without_their_secrets(tmp_path, stack):
    server = Server(tmp_path, "web", **stack, GOLF_LOG_LEVEL="DEBUG", EMAIL_URL="dummymail://")
    server.manage("migrate")
    with server:
        token = sign_up(server, username="ada", password=PASSWORD)
        call(server, "POST", "/tokens", username="ada", password=PASSWORD)
        call(server, "GET", f"/me?token={token}")
        call(server, "GET", f"/{token}")
        play_a_hole(server, token)
        scrape(server)

        # From here on PostgreSQL refuses new rows, and quotes each one that it refuses.
        for table in ("golf_hole", "golf_game", "accounts_token"):
            query(server, f"ALTER TABLE {table} ADD CONSTRAINT broken CHECK (false) NOT VALID")
        query(server, "DROP TABLE django_session")
        link = server.shell(RESET_LINK).strip()
        requests.get(server.url + link, timeout=60)
        requests.post(server.url + link, timeout=60)  # With no CSRF token.
        failed = [
            call(server, "POST", "/tokens", username="ada", password=PASSWORD),
            call(server, "POST", "/medal/today/games", token),
        ]
        with running(server, "beat"):
            wait_for(lambda: "daily.tasks.deal_ahead" in server.log, "dealing ahead to fail")

    for response in failed:
        assert response.status_code == 500
        request_id = response.headers["X-Request-ID"]
        error, line = [r for r in records(server) if r.get("request_id") == request_id]
        assert "violates check constraint" in error["exc_info"]
        assert (line["method"], line["status"]) == ("POST", 500)
    assert "Internal Server Error: /password-reset/[redacted]" in server.log
    for secret in (token, PASSWORD, METRICS_TOKEN, link.split("/")[-2], "Failing row"):
        assert secret not in server.log
    assert not re.search(r"([2-9ATJQK][CDHS]){4}|[2-9ATJQK]{30}|[1-7D]{30}", server.log)


@pytest.mark.parametrize("formatter", [logs.Json, logs.Text])
@pytest.mark.parametrize(
    ("text", "secret"),
    [
        (DEAL.code, DEAL.code[-10:]),
        (repr(DEAL), repr(DEAL.stock[-2:])[1:-1]),
        (BOARD_TEXT, " ".join(DEAL.stock[-2:])),
        (BOARD_TEXT, " ".join(DEAL.columns[-1][-2:])),
        (f"solution={CLEAR}", CLEAR[:12]),
        ("syntax error\nLINE 1: ...VALUES ('tee-time')", "tee-time"),
        ("cannot reach redis://:tee-time@127.0.0.1/0", "tee-time"),
        ("password=argon2$argon2id$v=19$m=19456,t=2,p=1$c2FsdA$aGFzaA", "aGFzaA"),
        (f"No such token: golf_{'k' * 43}", "kkkk"),
        ("Authorization: Bearer tee-time-at-ten", "tee-time"),
        ("Referer checking failed - https://x.test/password-reset/MQ/cx1-0a1b/", "cx1-0a1b"),
    ],
)
def test_a_secret_is_struck_from_a_message_and_from_a_traceback(formatter, text, secret):
    assert secret in text
    error = (ValueError, ValueError(text), None)
    record = logging.LogRecord("library", logging.ERROR, "", 0, "Failed: %s", (text,), error)
    record.attached = text
    line = formatter().format(record)
    assert secret not in line
    assert "Failed: " in line
    assert "ValueError" in line


@pytest.mark.parametrize(
    ("given", "kept"), [("proxy-7f3a.1", True), ('"}, {"level": "x', False), ("x" * 65, False)]
)
def test_a_proxys_request_id_is_kept_only_if_it_is_plain(client, given, kept):
    answered = client.get("/healthz", headers={"X-Request-ID": given}).headers["X-Request-ID"]
    assert (answered == given) is kept
    assert re.fullmatch(r"[\w.-]+", answered)
