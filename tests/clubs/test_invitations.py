from urllib.parse import quote

import pytest

from tests.factories import PlayerFactory
from tests.support.api import Api, ok, problem


def test_an_invitation_names_its_club_until_it_is_renewed(api, stranger, club):
    path = f"/invitations/{club['invite_code']}"
    assert ok(stranger.get(path)) == {"club": {"name": "<b>Links</b>", "members": 2}}
    ok(api.post(f"/clubs/{club['id']}/invite"))
    assert problem(stranger.get(path)) == (404, "not_found")


@pytest.mark.parametrize("pasted", ["{}.", "{}/", "({})", "{}?utm_source=chat", "\u200e{}\u3002"])
def test_a_code_is_found_whatever_is_stuck_to_it(stranger, club, pasted):
    code = pasted.format(club["invite_code"])
    ok(stranger.get(f"/invitations/{quote(code)}"))
    for text in (code, f"Join us: https://sundaystreetsmen.example/#/join/{code}"):
        assert ok(Api(PlayerFactory()).post("/clubs/join", invite_code=text))["id"] == club["id"]


def test_a_code_with_a_letter_more_or_less_is_unknown(stranger, club):
    for code in (club["invite_code"][:-1], club["invite_code"] + "A"):
        assert problem(stranger.get(f"/invitations/{code}")) == (404, "not_found")
