import re

import pytest
from playwright.sync_api import expect

from tests.ops.crowd import sign_up
from tests.ops.watching import query
from tests.support.server import Server
from tests.support.waiting import wait_for
from tests.web.course import PASSWORD

pytestmark = pytest.mark.exhaustive


def test_a_reset_link_works_and_its_secret_is_in_nothing_that_a_proxy_logs(device, tmp_path):
    with Server(tmp_path, EMAIL_URL="consolemail://", GOLF_POOL_SIZE=0) as server:
        sign_up(server, username="ada", password=PASSWORD)
        query(server, "UPDATE accounts_player SET email = 'ada@example.com'")
        page, sent = device(server=server).page, []
        page.goto(f"{server.url}/password-reset/")
        page.get_by_label("Email").fill("ada@example.com")
        page.get_by_role("button").click()
        link = wait_for(lambda: re.search(r"http://\S+#\S+", server.log), "the mail")[0]

        page.on("request", lambda each: sent.append(each.url + each.headers.get("referer", "")))
        page.goto(link)
        expect(page.get_by_role("heading")).to_have_text("Choose a new password")
        for field in page.get_by_label("New password").all():
            field.fill("sand-wedge-and-tea")
        page.get_by_role("button").click()
        expect(page.get_by_role("heading")).to_have_text("Your password is set")
        assert sent
        assert link.rpartition("/")[2] not in "".join(sent)
