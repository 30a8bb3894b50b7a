import re
from collections import Counter

import pytest
import requests
import schemathesis
from django.core.management import call_command
from django.db import transaction
from django.test import Client
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from api.schema import api_schema
from tests.api.cases import call_for
from tests.api.conformance import fault_in_answer, read
from tests.api.routes import routes


def test_the_schema_is_valid_and_generated_without_warnings(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    assert "/api/v1/games/{id}/score" in (tmp_path / "schema.yml").read_text()


def test_the_docs_page_loads_only_our_own_files(client):
    sources = re.findall(r'(?:src|href)="([^"]+)"', client.get("/api/v1/docs").text)
    assert sources
    for source in sources:
        assert source.startswith("/static/")
        assert client.get(source).status_code == 200


def test_every_type_is_plain_json_schema():
    for schema in api_schema()["components"]["schemas"].values():
        Draft202012Validator.check_schema(schema)
    assert "'nullable':" not in str(api_schema())  # OpenAPI 3.0's word, which validators ignore.


def test_every_type_has_a_description_of_its_own():
    """It is the serializer's docstring. A subclass with none would show its parent's."""
    types = api_schema()["components"]["schemas"].items()
    descriptions = {name: schema.get("description") for name, schema in types}
    uses = Counter(descriptions.values())
    assert not [
        name
        for name, words in descriptions.items()
        if not words or (uses[words] > 1 and not name.startswith("Paginated"))
    ]


def test_every_operation_says_what_it_does_and_which_scope_it_needs():
    """tests/accounts/test_scopes.py shows that the scope which it names is the one enforced."""
    for route in routes():
        does, _, needs = route.operation["description"].rpartition("\n\n")
        assert does, route
        assert (f"`{route.scope}` scope" if route.scope else "no token") in needs, route


@pytest.fixture(scope="module")
def generator():
    return schemathesis.openapi.from_dict(api_schema())


@pytest.mark.exhaustive
@pytest.mark.parametrize("route", [r for r in routes() if r.bodies or r.query], ids=str)
def test_generated_requests_get_no_5xx_and_answers_that_match_the_schema(world, generator, route):
    """Each starts from the call that succeeds, so that it gets beyond a 404."""
    call = call_for(route, world)
    client = Client(headers={"Authorization": f"Bearer {call.by.token}"} if call.by.token else {})
    operation = generator[f"/api/v1{route.path}"][route.method]
    cases = st.one_of(
        operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode
    )

    @settings(max_examples=60, suppress_health_check=list(HealthCheck))
    @given(cases, st.data())
    def check(case, data):
        case.path_parameters = dict(call.parameters)
        for name, real in (call.body or {}).items():
            if isinstance(case.body, dict) and name in case.body:
                case.body[name] = data.draw(st.sampled_from([real, case.body[name]]))
        parts = case.as_transport_kwargs(base_url="http://testserver")
        sent = requests.Request(**parts).prepare()
        with transaction.atomic():
            response = client.generic(
                route.method, sent.path_url, sent.body or b"", sent.headers.get("Content-Type", "")
            )
            answer = read(response)
            transaction.set_rollback(True)
        assert response.status_code < 500
        assert fault_in_answer(route, response.status_code, *answer) is None

    check()
