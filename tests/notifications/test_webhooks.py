"""Managing webhooks, and the rule for their addresses. Nothing here makes a connection."""

from ipaddress import ip_network

import pytest

from notifications import news
from notifications.models import Message, Webhook
from tests.notifications.conftest import Owner
from tests.support.api import ok, problem

URL = "https://chat.example/hook"


def test_the_secret_is_shown_once_and_a_webhook_can_be_removed(owner):
    webhook = owner.add(f" {URL}\n", "slack")
    assert webhook.pop("secret").startswith("whsec_")
    assert (webhook["url"], webhook["format"], webhook["last_delivery"]) == (URL, "slack", None)
    assert owner.listed() == [webhook]
    owner.ping(webhook)
    assert owner.delete(f"{owner.path}/{webhook['id']}").status_code == 204
    assert problem(owner.delete(f"{owner.path}/{webhook['id']}")) == (404, "not_found")
    assert (owner.listed(), Message.objects.count()) == ([], 0)


def test_only_the_owner_may_see_or_change_them(owner, rival):
    one = f"{owner.path}/{(webhook := owner.add(URL))['id']}"
    for api, refusal in [(owner.invite("Member"), 403), (rival, 404)]:
        answers = [api.get(owner.path), api.post(owner.path, url=URL, format="slack")]
        answers += [api.post(f"{one}/test"), api.delete(one)]
        assert {answer.status_code for answer in answers} == {refusal}
    other = Owner()
    assert other.delete(f"{other.path}/{webhook['id']}").status_code == 404


def test_a_club_has_at_most_five_and_each_a_bounded_queue(owner, monkeypatch):
    webhooks = [owner.add(f"{URL}/{number}") for number in range(5)]
    assert problem(owner.post(owner.path, url=URL, format="slack")) == (409, "conflict")
    monkeypatch.setattr(news, "MAX_WAITING", 1)
    owner.ping(webhooks[0])
    assert problem(owner.post(f"{owner.path}/{webhooks[0]['id']}/test")) == (409, "conflict")


def test_webhooks_are_exported_to_the_owner_and_pass_on_and_end_with_the_club(owner):
    webhook, member = owner.add(URL), owner.invite("Member")
    exports = [b"".join(api.get("/me/export")).decode() for api in (owner, member)]
    assert [URL in export for export in exports] == [True, False]
    assert webhook["secret"] not in exports[0]
    owner.delete("/me")
    assert len(ok(member.get(owner.path))["results"]) == 1
    member.delete("/me")
    assert not Webhook.objects.exists()


@pytest.mark.parametrize(
    "host",
    [
        *("localhost", "127.0.0.1", "127.1", "2130706433", "0x7f.0.0.1", "0.0.0.0", "10.1.2.3"),
        *("172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "224.0.0.1", "240.0.0.1"),
        *("[::1]", "[::]", "[fe80::1]", "[fd00::1]", "[fec0::1]", "[ff02::1]", "[::127.0.0.1]"),
        *("[::ffff:127.0.0.1]", "[64:ff9b::a00:1]", "[2002:a00:1::]", "partly-inside.example"),
    ],
)
def test_a_url_that_leads_to_a_private_address_is_refused(owner, hosts, host):
    hosts["partly-inside.example"] = ["8.8.8.8", "10.0.0.1"]
    answer = owner.post(owner.path, url=f"http://{host}/hook", format="standard")
    assert problem(answer) == (400, "invalid")
    assert "private or local" in answer.json()["errors"]["url"][0]


def test_public_addresses_and_the_operators_networks_are_allowed(owner, hosts, settings):
    settings.GOLF_WEBHOOK_NETWORKS = [ip_network("10.1.0.0/16"), ip_network("fd00::/8")]
    hosts["chat.example"] = ["8.8.8.8", "2001:4860::1", "64:ff9b::808:808"]
    for host in ("chat.example", "10.1.2.3:8080", "[fd00::1]"):
        owner.add(f"https://{host}/hook")
    assert owner.post(owner.path, url="http://10.2.0.1/", format="slack").status_code == 400


@pytest.mark.parametrize(
    "url",
    [
        *("", "chat.example/hook", "ftp://chat.example/", "file:///hook", "https://", "http://[::"),
        *("https://chat.example:99999/", "https://chat.example/a b", "https://a:b@chat.example/"),
        *("https://xn--/", "https://chat.example:0/", f"{URL}/{'x' * 500}"),
    ],
)
def test_a_malformed_url_is_refused(owner, url):
    answer = owner.post(owner.path, url=url, format="standard")
    assert (problem(answer), list(answer.json()["errors"])) == ((400, "invalid"), ["url"])
