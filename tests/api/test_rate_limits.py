import re
from collections import Counter

import pytest
import requests

from accounts.passwords import hash_new_password
from accounts.players import set_password
from tests.factories import PASSWORD, GameFactory, PlayerFactory
from tests.support.api import Api, at_once, ok, problem
from tests.support.deals import CLEAR
from tests.support.server import Server


@pytest.fixture
def limit(db, settings):
    settings.GOLF_RATE_LIMITS = True

    def set_limit(**rates):
        settings.GOLF_RATES = settings.GOLF_RATES | rates

    return set_limit


def sign_up(**extra):
    return Api().request("post", "/accounts", {}, **extra).status_code


def sign_in(name, password, address):
    body = {"username": name, "password": password}
    return Api().request("post", "/tokens", body, REMOTE_ADDR=address).status_code


@pytest.mark.parametrize(
    ("scope", "method", "path"),
    [
        ("sign_up", "post", "/accounts"),
        ("sign_in", "post", "/tokens"),
        ("sign_in_name", "post", "/tokens"),
        ("account_change", "patch", "/me"),
        ("new_game", "post", "/games"),
        ("new_game", "post", "/rounds"),
        ("new_game", "post", "/rounds/{id}/games"),
        ("new_game", "post", "/daily/today/games"),
        ("hint", "post", "/games/{id}/hint"),
        ("review", "get", "/games/{id}/review"),
        ("export", "get", "/me/export"),
        ("player_page", "get", "/players/{id}"),
        ("new_club", "post", "/clubs"),
        ("invite", "post", "/clubs/join"),
        ("invite_address", "post", "/clubs/join"),
        ("invite_address", "get", "/invitations/GUESS"),
    ],
)
def test_each_limit_refuses_with_a_time_to_wait(api, hole, limit, scope, method, path):
    limit(**{scope: "2/minute"})
    url = path.format(id=GameFactory(player=api.player, moves=CLEAR).pk)
    *allowed, refused = (getattr(api, method)(url) for _ in range(3))
    assert 429 not in [response.status_code for response in allowed]
    assert problem(refused) == (429, "rate_limited")
    assert 1 <= int(refused["Retry-After"]) <= 60
    sentences = r"Too many [a-z -]+\. Try again in (1 minute|\d+ seconds?)\."
    assert re.fullmatch(sentences, refused.json()["detail"])


@pytest.mark.parametrize(
    ("scope", "path"), [("sign_in_name", "/admin/login/"), ("password_reset", "/password-reset/")]
)
def test_pages_outside_the_api_are_limited_too(client, limit, scope, path):
    limit(**{scope: "2/minute"})
    form = {"username": "ada", "password": "wrong"}
    *allowed, refused = (client.post(path, form) for _ in range(3))
    assert [answer.status_code for answer in [*allowed, refused]] == [200, 200, 429]
    assert refused["Content-Type"].startswith("text/html")
    assert re.search(r"<p>Too many [a-z -]+\. Try again in \d+ \w+\.</p>", refused.text)
    assert "Load the page again" in refused.text
    assert 1 <= int(refused["Retry-After"]) <= 60
    assert client.get(path).status_code == 200


def test_a_form_from_someone_signed_out_leads_to_the_sign_in_even_past_the_limit(client, limit):
    limit(sign_in="1/minute")
    answers = [client.post("/admin/daily/hole/paste/", {"board": "AS"}) for _ in range(2)]
    assert [answer.url.partition("?")[0] for answer in answers] == ["/admin/login/"] * 2


def test_head_counts_as_the_get_that_it_runs(api, limit):
    limit(export="1/minute")
    assert [api.request("head", "/me/export").status_code for _ in range(2)] == [200, 429]


@pytest.mark.exhaustive
def test_an_office_of_200_behind_one_address_can_all_sign_up_and_play(hole, limit):
    code = Api(PlayerFactory()).start("/clubs", name="Office")["invite_code"]
    for number in range(200):
        api, name = Api(token=ok(Api().post("/accounts"))["token"]), f"clerk{number}"
        api.play(CLEAR)
        ok(api.patch("/me", username=name, password=PASSWORD))
        ok(api.post("/clubs/join", invite_code=code))
        assert sign_in(name, PASSWORD, "127.0.0.1") == 201


def test_a_strangers_wrong_guesses_cannot_lock_a_player_out(limit):
    PlayerFactory(username="ada")
    guesses = [sign_in(name, "wrong", "192.0.2.1") for name in ("ada", " ADA ") * 6]
    assert guesses == [401] * 10 + [429] * 2
    assert sign_in("ada", PASSWORD, "192.0.2.2") == 201


def test_a_new_password_clears_the_wrong_guesses_at_every_address(limit):
    ada = PlayerFactory(username="ada")
    for address in ("192.0.2.1", "192.0.2.2"):
        assert [sign_in("ada", "wrong", address) for _ in range(11)][-1] == 429
    set_password(ada, hash_new_password("sand-wedge-and-tea", ada))
    for address in ("192.0.2.1", "192.0.2.2"):
        assert sign_in("ada", "sand-wedge-and-tea", address) == 201


def test_guesses_at_the_password_through_deletion_are_limited(api, limit):
    limit(account_change="2/minute")
    answers = [api.request("delete", "/me", {"password": "wrong"}) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [401, 401, 429]


def test_signing_in_successfully_uses_up_no_guesses(limit):
    PlayerFactory(username="ada")
    assert {sign_in("ada", PASSWORD, "192.0.2.1") for _ in range(12)} == {201}


@pytest.mark.parametrize(("proxies", "header"), [(0, "{}"), (1, "{}, 192.0.2.9"), (2, "{}")])
def test_a_forged_forwarded_for_gains_nothing(limit, settings, proxies, header):
    limit(sign_up="1/minute")
    settings.GOLF_PROXY_COUNT = proxies
    forged = [header.format(f"198.51.100.{n}") for n in (1, 2)]
    assert [sign_up(HTTP_X_FORWARDED_FOR=header) for header in forged] == [201, 429]


def test_behind_a_proxy_each_client_has_its_own_allowance_and_ipv6_one_per_network(limit, settings):
    limit(sign_up="1/minute")
    settings.GOLF_PROXY_COUNT = 1
    clients = ["192.0.2.1", "192.0.2.2:5000", "2001:db8::1", "[2001:db8:0:1::1]:443"]
    assert [sign_up(HTTP_X_FORWARDED_FOR=client) for client in clients] == [201] * 4
    again = ["::ffff:192.0.2.1", "192.0.2.2:6000", "2001:db8::2", "2001:db8:0:1::1"]
    assert [sign_up(HTTP_X_FORWARDED_FOR=client) for client in again] == [429] * 4


def test_a_limit_holds_under_parallel_requests(transactional_db, limit):
    limit(sign_up="10/minute")
    assert Counter(at_once(*[sign_up] * 40)) == {201: 10, 429: 30}


@pytest.mark.exhaustive
def test_two_web_processes_share_a_limit_through_redis(tmp_path, redis):
    settings = {"REDIS_URL": redis.url, "GOLF_RATE_LIMITS": "on", "GOLF_RATE_SIGN_UP": "10/hour"}
    first, second = (Server(tmp_path, "web", **settings) for _ in range(2))
    first.manage("migrate")
    with first, second:
        calls = [
            lambda url=server.url: requests.post(f"{url}/api/v1/accounts", timeout=60).status_code
            for server in (first, second) * 20
        ]
        assert Counter(at_once(*calls)) == {201: 10, 429: 30}
