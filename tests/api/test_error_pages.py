"""Outside the API, an error is a page with a sentence and a way on."""

import pytest
from django.db import OperationalError, connection
from django.test import Client


def said(response):
    assert response["Content-Type"].startswith("text/html")
    assert '<a href="/">' in response.text
    return response.status_code, response.text.partition("<p>")[2].partition("</p>")[0]


def test_a_page_that_is_missing_or_cannot_be_read_says_so(client, db):
    assert said(client.get("/no-such-page")) == (404, "There is no such page.")
    assert said(client.get("/privacy?a=%00")) == (400, "The request cannot be read.")


@pytest.mark.parametrize(
    ("fault", "answer"),
    [
        (OperationalError, (503, "The database is unavailable. Try again shortly.")),
        (RuntimeError, (500, "The server failed. The fault has been logged.")),
    ],
)
def test_the_page_for_a_fault_needs_no_database(db, fault, answer):
    def fail(*query):
        raise fault

    form = {"username": "ada", "password": "wrong"}
    with connection.execute_wrapper(fail):
        assert said(Client(raise_request_exception=False).post("/admin/login/", form)) == answer
