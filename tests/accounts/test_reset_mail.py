"""A reset link's whole journey: the real service, and a mail server with TLS and a password."""

import re
import ssl
from contextlib import contextmanager
from email import message_from_bytes, policy
from urllib.parse import quote

import pytest
import requests
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.factories import PASSWORD
from tests.support.server import Server
from tests.support.waiting import free_port, wait_for

SMTP_PASSWORD = "p@ss/word:1"


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@contextmanager
def mail_server(authority, port):
    """It takes no mail until the client has started TLS and given the password."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)

    def check_password(server, session, envelope, mechanism, given):
        return AuthResult(success=given == (b"golf", SMTP_PASSWORD.encode()), handled=False)

    controller = Controller(
        mailbox := Mailbox(),
        hostname="127.0.0.1",
        port=port,
        ready_timeout=60,
        tls_context=context,
        require_starttls=True,
        auth_required=True,
        authenticator=check_password,
    )
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()


def submit_form(browser, url, **fields):
    page = browser.get(url)
    return browser.post(page.url, {"csrfmiddlewaretoken": browser.cookies["csrftoken"], **fields})


@pytest.mark.exhaustive
@pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")
def test_a_reset_link_arrives_through_smtp_with_tls_and_a_password(tmp_path):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    settings = {
        "EMAIL_URL": f"smtp+tls://golf:{quote(SMTP_PASSWORD, safe='')}@127.0.0.1:{port}",
        "SSL_CERT_FILE": tmp_path / "authority.pem",
        "GOLF_POOL_SIZE": 0,
    }
    with (
        mail_server(authority, port) as mailbox,
        Server(tmp_path, **settings) as server,
        requests.Session() as browser,
    ):
        api = f"{server.url}/api/v1"
        guest = browser.post(f"{api}/accounts", json={}).json()
        account = {"username": "Zoë O'Neil", "password": PASSWORD, "email": "zoe@example.com"}
        headers = {"Authorization": f"Bearer {guest['token']}"}
        browser.patch(f"{api}/me", json=account, headers=headers).raise_for_status()

        submit_form(browser, f"{server.url}/password-reset/", email="zoe@example.com")
        wait_for(lambda: mailbox, "the reset mail")
        text = mailbox[0].get_content()
        assert (mailbox[0]["To"], "Zoë O'Neil" in text) == ("zoe@example.com", True)

        typed = "cre\u0300me-bru\u0302le\u0301e-77"
        page, secret = re.search(r"http://\S+", text)[0].split("#")
        form = submit_form(browser, page, link=secret).url
        done = submit_form(browser, form, new_password1=typed, new_password2=typed)
        assert '<a href="/#/sign-in">Sign in</a>' in done.text
        signed_in = browser.post(f"{api}/tokens", json=account | {"password": "crème-brûlée-77"})
        assert signed_in.status_code == 201
