import re

import pytest
import requests
import schemathesis
from django.core.management import call_command
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.api.routes import routes
from tests.factories import PASSWORD
from tests.support.deals import line_for
from tests.support.server import Server

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def test_the_schema_is_valid_and_generated_without_warnings(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    assert "/api/v1/games/{id}/score" in (tmp_path / "schema.yml").read_text()


def test_the_docs_page_loads_only_our_own_files(client):
    sources = re.findall(r'(?:src|href)="([^"]+)"', client.get("/api/v1/docs").text)
    assert sources
    for source in sources:
        assert source.startswith("/static/")
        assert client.get(source).status_code == 200


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def service(request, tmp_path_factory):
    """A server with a closed day, and its schema as a client would fetch it."""
    database = {}
    if request.param == "postgresql":
        database["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    with Server(tmp_path_factory.mktemp("schema"), **database) as server:
        server.shell(
            "from datetime import date; from daily.schedule import add_hole\n"
            "from golf.engine import winnable_deal; from golf.modes import DAILY, MEDAL\n"
            "for m in DAILY, MEDAL: add_hole(m, date(2026, 1, 1), *winnable_deal(m.rules))"
        )
        yield server.url, schemathesis.openapi.from_url(f"{server.url}/api/v1/schema")


def player_with_a_past(url, name):
    """A session with a token, and real values that take requests beyond a 404."""
    session = requests.Session()

    def post(path, **body):
        response = session.post(f"{url}/api/v1{path}", json=body)
        response.raise_for_status()
        return response.json()

    token = post("/accounts", username=name, password=PASSWORD)["token"]
    session.headers["Authorization"] = f"Bearer {token}"
    round_, club = post("/rounds", mode="round_standard", shuffle="plain"), post("/clubs", name="A")
    starts = (f"/rounds/{round_['id']}/games", "/daily/today/games")
    games = [*map(post, starts), post("/games", mode="easy", shuffle="plain")]
    for game in games:
        post(f"/games/{game['id']}/score", moves=line_for(game))
    games += map(post, (*starts, "/medal/today/games"))
    return session, {
        "games": [game["id"] for game in games],
        "rounds": [round_["id"]],
        "clubs": [club["id"]],
        "day": ["today", "2026-01-01"],
        "player": ["me"],
        "moves": ["", "D", *map(line_for, games[3:5])],
        "invite_code": [club["invite_code"]],
        "username": [name],
        "password": [PASSWORD],
    }


@pytest.mark.exhaustive
@pytest.mark.parametrize("route", routes(), ids=str)
def test_generated_requests_get_no_5xx_and_answers_that_match_the_schema(service, route):
    url, schema = service
    session, real = player_with_a_past(url, f"fuzzer{routes().index(route)}")
    real["id"] = real.get(route.path.split("/")[1])
    operation = schema[f"/api/v1{route.path}"][route.method]
    cases = st.one_of(
        operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode
    )

    @settings(
        max_examples=60,
        suppress_health_check=list(HealthCheck),
    )
    @given(cases, st.data())
    def check(case, data):
        for part in (case.path_parameters, case.body):
            for name in part if isinstance(part, dict) else ():
                if real.get(name):
                    part[name] = data.draw(st.sampled_from([*real[name], part[name]]))
        if isinstance(case.body, dict) and isinstance(case.body.get("url"), str):
            case.body["url"] = "http://127.0.0.1/"  # The server must not look up a made-up host.
        signed_in = {"Authorization": session.headers["Authorization"]}
        case.call_and_validate(session=session, headers=signed_in, checks=CHECKS, timeout=60)

    with session:
        check()
