"""The route walk: every operation succeeds, answers as the schema says, and has a true example."""

import json
import os

import pytest

from api import examples
from tests.api.cases import CASES, call_for
from tests.api.conformance import fault_in, fault_in_answer, read
from tests.api.routes import routes

RECORDING = bool(os.environ.get("RECORD_EXAMPLES"))


def fault_in_example(route, example):
    for schema in route.bodies.values():
        if fault := fault_in(example["request"] or {}, schema):
            return fault
    return fault_in_answer(route, example["status"], example["media_type"], example["response"])


def fault_in_stored_example(route):
    file = examples.file_of(route.operation)
    if not file.exists():
        return "There is none."
    return fault_in_example(route, json.loads(file.read_bytes()))


@pytest.mark.parametrize("route", routes(), ids=str)
def test_the_operation_succeeds_and_answers_as_the_schema_says(world, route):
    call = call_for(route, world)
    response = call.send()
    media_type, body = read(response)
    assert response.status_code // 100 == 2, f"Give it a line in tests/api/cases.py. It got {body}"

    example = {
        "line": f"{route.method} /api/v1{call.url()}",
        "parameters": call.parameters,
        "request": call.body,
        "status": response.status_code,
        "media_type": media_type,
        "response": body,
    }
    assert fault_in_example(route, example) is None
    if RECORDING and fault_in_stored_example(route):
        text = json.dumps(example).replace("http://testserver", "https://golf.example.com")
        examples.file_of(route.operation).write_text(f"{text}\n")


def test_every_operation_has_an_example_that_fits_the_schema():
    faults = {str(route): fault for route in routes() if (fault := fault_in_stored_example(route))}
    assert not faults, "Run `RECORD_EXAMPLES=1 pytest tests/api/test_routes.py`."


def test_no_case_or_example_outlives_its_route():
    assert CASES.keys() <= set(map(str, routes()))
    assert set(examples.FOLDER.glob("*.json")) <= {examples.file_of(r.operation) for r in routes()}
