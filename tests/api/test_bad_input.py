import json
import logging
import uuid

import pytest
import requests

from tests.api.cases import call_for
from tests.api.conformance import fault_in
from tests.api.routes import routes
from tests.factories import PASSWORD, GameFactory, PlayerFactory
from tests.support.api import ok, problem

WITH_BODY = [route for route in routes() if route.fields]
WITH_QUERY = [route for route in routes() if route.query]
SOME_ID = uuid.UUID(int=1)


@pytest.fixture(autouse=True)
def _rate_limits_on(settings, caplog):
    """The throttle reads the body too. And nothing here may be logged as a fault."""
    settings.GOLF_RATE_LIMITS = True
    settings.GOLF_RATES = dict.fromkeys(settings.GOLF_RATES, "1000/minute")
    yield
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.mark.parametrize("route", WITH_BODY, ids=str)
def test_a_body_that_is_not_a_json_object_is_refused(world, route):
    call = call_for(route, world)
    bodies = {
        b'{"moves": ': (400, "malformed"),
        b"moves=5D": (400, "malformed"),
        b'{"name": "\xff"}': (400, "malformed"),
        "{}".encode("utf-16"): (400, "malformed"),
        b'{"score": NaN}': (400, "malformed"),
        b'{"score": ' + b"9" * 5000 + b"}": (400, "malformed"),
        b"[" * 8000 + b"]" * 8000: (400, "malformed"),
        b'{"a":' * 100 + b"1" + b"}" * 100: (400, "malformed"),
        b"[]": (400, "invalid"),
        b"null": (400, "invalid"),
        b'{"\\ud800": 1}': (400, "invalid"),
        b" " * (16 * 1024 - 1) + b"{}": (413, "too_large"),
    }
    for body, refusal in bodies.items():
        assert problem(call.by.request(route.method, call.url(), body)) == refusal, body[:20]


@pytest.mark.parametrize("route", WITH_BODY, ids=str)
def test_each_field_refuses_nul_lone_surrogates_and_wrong_types(world, route):
    call = call_for(route, world)
    for field, schema in route.fields.items():
        others = ({"a": "b"}, [], True, 1.5, "5", 12345678)
        wrong_types = [value for value in others if fault_in(value, schema)]
        for value in ("ab\0cd", "ab\udc00cd", ["\0"], *wrong_types):
            response = call.by.request(route.method, call.url(), json.dumps({field: value}))
            assert problem(response) == (400, "invalid"), (field, value)
            assert all(isinstance(message, str) for message in response.json()["errors"][field])


@pytest.mark.parametrize("route", WITH_QUERY, ids=str)
def test_each_query_parameter_refuses_nonsense(world, route):
    call = call_for(route, world)
    for name in route.query:
        for value in ("%00", "%ED%A0%80", "%FF", "-1", "x" * 3000):
            status, _ = problem(call.by.request(route.method, f"{call.url()}?{name}={value}"))
            assert status == (404 if name == "club" and value != "%00" else 400), (name, value)


@pytest.mark.parametrize("route", [route for route in routes() if "{" in route.path], ids=str)
def test_nonsense_in_a_path_is_not_found(world, route):
    call = call_for(route, world)
    dates = ("2027-02-30", "٢٠٢٧-٠١-٠٥", "0001-01-01", "9999-12-31")
    for name in call.parameters:
        for value in ("%00", "%ED%A0%80", "%FF", "%0A", "x" * 3000, SOME_ID, *dates):
            response = call.by.request(route.method, call.url(**{name: value}), call.body)
            assert problem(response) == (404, "not_found"), (name, value)


@pytest.mark.parametrize("moves", ["٥D", "５D", "5²", "8", "0", "5-D"])
def test_only_our_own_digits_are_moves(api, moves):
    game = {"id": GameFactory(player=api.player).pk}
    assert problem(api.save(game, moves)) == problem(api.submit(game, moves)) == (400, "invalid")


@pytest.mark.parametrize(
    "period", ["2026-02-30", "2026-13-01", "0000-01-01", "0001-01-01", "20260105", "2026-W54"]
)
def test_an_impossible_period_is_invalid(api, period):
    for mode in ("daily", "easy"):
        assert problem(api.get(f"/leaderboards/{mode}", period=period)) == (400, "invalid")


@pytest.mark.parametrize("zone", ["Etc/GMT+12", "Pacific/Kiritimati"])
def test_the_ends_of_the_calendar_are_handled(api, settings, zone):
    settings.GOLF_TIME_ZONE = zone
    for period, status in {"1000-01-01": 200, "1000-W01": 200, "9999-12-31": 404}.items():
        assert api.get("/leaderboards/easy", period=period).status_code == status
    assert api.get("/leaderboards/easy", period="9999-W52").status_code == 404
    assert api.get("/leaderboards/daily", period="9999-12-31").status_code == 404


def test_a_cursor_works_only_unchanged_and_on_its_own_list(api):
    GameFactory.create_batch(2, player=api.player)
    cursor = ok(api.get("/me/games", limit=1))["next"].partition("cursor=")[2].partition("&")[0]
    ok(api.get(f"/me/games?cursor={cursor}"))
    for url in (f"/me/games?cursor=X{cursor}", f"/leaderboards/easy?cursor={cursor}"):
        assert problem(api.get(url)) == (400, "invalid")


def test_a_bom_and_any_media_type_are_accepted(client, db):
    body = "\ufeff" + json.dumps({"username": " ada ", "password": PASSWORD})
    response = client.post(
        "/api/v1/accounts", body, "application/x-www-form-urlencoded", HTTP_ACCEPT="text/html"
    )
    assert ok(response, 201)["player"]["username"] == "ada"


def test_a_trailing_slash_is_accepted_with_no_redirect(stranger):
    ok(stranger.post("/accounts/"), 201)


def test_unknown_routes_and_methods_get_problem_documents(api):
    assert problem(api.get("/nothing")) == problem(api.get("")) == (404, "not_found")
    refused = api.put("/modes")
    assert (problem(refused), refused["Allow"]) == (
        (405, "method_not_allowed"),
        "GET, HEAD, OPTIONS",
    )


def test_any_origin_may_call_the_api_and_read_its_errors(client, db):
    asks = {"Origin": "https://client.example", "Access-Control-Request-Method": "PUT"}
    preflight = client.options(f"/api/v1/games/{SOME_ID}/moves", headers=asks)
    # A client that reopens a stream sends the id of the last event.
    for header in ("authorization", "last-event-id"):
        assert header in preflight["Access-Control-Allow-Headers"]
    too_large = client.post("/api/v1/accounts", "x" * 20_000, "application/json", headers=asks)
    assert too_large["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Origin" not in client.get("/admin/login/", headers=asks)


def test_a_chunked_body_is_read_and_held_to_the_same_limit(server):
    def post(*chunks):
        return requests.post(f"{server.url}/api/v1/accounts", data=iter(chunks), timeout=60)

    assert ok(post(b'{"username": ', b'"chunked"}'))["player"]["username"] == "chunked"
    assert problem(post(b"{}", *[b" " * 1024] * 16)) == (413, "too_large")


@pytest.mark.parametrize("token", [b"\xff\xfe", b"\xed\xa0\x80", "山".encode()])
def test_a_token_that_is_not_text_is_unauthenticated_over_real_http(server, token):
    headers = {"Authorization": b"Bearer " + token}
    response = requests.get(f"{server.url}/api/v1/me", headers=headers, timeout=60)
    assert problem(response) == (401, "unauthenticated")


@pytest.mark.parametrize("path", ["daily/%00", "daily/%ED%A0%80", "daily/%FF", "daily?limit=%FF"])
def test_a_url_that_is_not_text_is_refused_over_real_http(server, path):
    status, _ = problem(requests.get(f"{server.url}/api/v1/{path}", timeout=60))
    assert status == (400 if "?" in path else 404)


@pytest.mark.parametrize("charset", ["charset=hex", "charset=undefined", "charset*=bogus''%41"])
def test_a_declared_charset_is_ignored(server, charset):
    headers = {"Content-Type": f"application/json; {charset}"}
    ok(requests.post(f"{server.url}/api/v1/accounts?a=b", "{}", headers=headers, timeout=60))

    with requests.Session() as browser:
        login = f"{server.url}/admin/login/"
        fields = {"csrfmiddlewaretoken": browser.get(login).cookies["csrftoken"], "username": "zoë"}
        parts = {name: (None, value) for name, value in fields.items()}
        request = browser.prepare_request(requests.Request("POST", login, files=parts))
        request.headers["Content-Type"] += f"; {charset}"
        assert 'value="zoë"' in browser.send(request, timeout=60).text


@pytest.mark.parametrize(
    "path", ["r/1/x/", "autocomplete/?app_label=accounts&model_name=player&field_name=games"]
)
def test_the_admins_unused_stock_routes_are_not_found(client, db, path):
    client.force_login(PlayerFactory(operator=True))
    assert client.get(f"/admin/{path}").status_code == 404


@pytest.mark.parametrize(
    ("path", "field"), [("accounts/player", "groups"), ("auth/group", "permissions")]
)
def test_an_id_too_large_for_the_database_is_a_form_error(client, db, path, field):
    client.force_login(PlayerFactory(operator=True))
    assert "Select a valid choice" in client.post(f"/admin/{path}/add/", {field: "9" * 30}).text
