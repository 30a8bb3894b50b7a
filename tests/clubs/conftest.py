import pytest

from tests.support.api import ok


@pytest.fixture
def club(api, rival):
    """Owned by `api`, with `rival` as a member."""
    code = ok(api.post("/clubs", name=" <b>Links</b> "), 201)["invite_code"]
    return ok(rival.post("/clubs/join", invite_code=f" {code.lower()} "), 200)
