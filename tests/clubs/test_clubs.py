import uuid

import pytest
from django.db import connection

from leaderboards.clubs import joining, views
from leaderboards.models import Club
from tests.factories import PlayerFactory
from tests.support.api import Api, at_once, ok, problem


def member_ids(club):
    return [member["id"] for member in club["members"]]


def test_members_see_the_club_and_joining_twice_changes_nothing(api, rival, club):
    assert (club["name"], club["owner"]["id"]) == ("<b>Links</b>", str(api.player.pk))
    assert member_ids(club) == [str(api.player.pk), str(rival.player.pk)]
    assert ok(rival.post("/clubs/join", invite_code=club["invite_code"])) == club
    assert ok(api.get("/clubs")) == {"results": [club], "next": None}


def test_an_outsider_cannot_tell_a_club_from_none(club):
    outsider = Api(PlayerFactory())
    for path in ("/clubs/{}", "/leaderboards/easy?club={}"):
        real, unreal = (outsider.get(path.format(id)) for id in (club["id"], uuid.uuid4()))
        assert problem(real) == (404, "not_found")
        assert real.content == unreal.content
    assert ok(outsider.get("/clubs"))["results"] == []


def test_only_the_owner_manages_the_club(api, rival, club):
    path = f"/clubs/{club['id']}"
    for refused in (
        rival.patch(path, name="Mine"),
        rival.post(f"{path}/invite"),
        rival.delete(path),
        rival.delete(f"{path}/members/{api.player.pk}"),
    ):
        assert problem(refused) == (403, "forbidden")
    assert ok(api.patch(path, name="Dunes")) == club | {"name": "Dunes"}
    assert api.delete(path).status_code == 204
    assert problem(rival.get(path)) == (404, "not_found")


def test_a_removed_member_cannot_return_once_the_code_is_renewed(api, rival, club):
    path = f"/clubs/{club['id']}"
    assert api.delete(f"{path}/members/{rival.player.pk}").status_code == 204
    assert problem(api.delete(f"{path}/members/{rival.player.pk}")) == (404, "not_found")
    code = ok(api.post(f"{path}/invite"))["invite_code"]
    assert problem(rival.post("/clubs/join", invite_code=club["invite_code"])) == (404, "not_found")
    ok(rival.post("/clubs/join", invite_code=code), 202)


@pytest.mark.parametrize("exit_path", ["/clubs/{id}/members/me", "/me"])
def test_a_club_passes_to_its_longest_standing_member_and_ends_with_its_last(
    api, rival, club, exit_path
):
    newest = Api(PlayerFactory())
    newest.post("/clubs/join", invite_code=club["invite_code"])
    assert api.delete(exit_path.format(**club)).status_code == 204
    assert ok(newest.get(f"/clubs/{club['id']}"))["owner"]["id"] == str(rival.player.pk)
    for member in (rival, newest):
        member.delete(exit_path.format(**club))
    assert not Club.objects.exists()


@pytest.mark.parametrize("name", ["", "  ", "x" * 41, "a\x1b[31m", "a\nb", "a\u202eb", "\u200b"])
def test_a_name_that_would_not_show_as_typed_is_refused(api, name):
    assert problem(api.post("/clubs", name=name)) == (400, "invalid")


def test_parallel_joins_cannot_overfill_a_club(transactional_db, club, monkeypatch):
    monkeypatch.setattr(joining, "MAX_MEMBERS", 4)
    joiners = [Api(PlayerFactory()) for _ in range(6)]
    code = club["invite_code"]
    answers = at_once(*[lambda a=api: a.post("/clubs/join", invite_code=code) for api in joiners])
    assert [problem(a) for a in answers if a.status_code != 200] == [(409, "club_full")] * 4


def test_members_who_all_delete_their_accounts_at_once_leave_no_club(
    transactional_db, api, rival, club
):
    api.post("/clubs/join", invite_code=ok(rival.post("/clubs", name="Two"))["invite_code"])
    answers = at_once(lambda: api.delete("/me"), lambda: rival.delete("/me"))
    assert [answer.status_code for answer in answers] == [204, 204]
    assert not Club.objects.exists()


@pytest.mark.parametrize("path", ["/api/v1/clubs", "/admin/leaderboards/club/"])
def test_a_club_that_ends_while_it_is_being_listed_breaks_nothing(api, club, client, path):
    client.force_login(PlayerFactory(operator=True))
    ended = []

    def end_it_before_its_members_are_read(execute, sql, *rest):
        if sql.startswith('SELECT "leaderboards_membership".') and not ended:
            ended.append(True)
            Club.objects.all().delete()
        return execute(sql, *rest)

    with connection.execute_wrapper(end_it_before_its_members_are_read):
        response = client.get(path, headers={"Authorization": f"Bearer {api.token}"})
    assert (response.status_code, ended) == (200, [True])


def test_a_page_of_clubs_ends_early_rather_than_list_too_many_members(api, rival, monkeypatch):
    monkeypatch.setattr(views.ClubPages, "most_in_a_page", 5)
    codes = [ok(api.post("/clubs", name=name))["invite_code"] for name in "ABCDE"]
    for code in codes:
        ok(rival.post("/clubs/join", invite_code=code))
    pages, path = [], "/clubs"
    while path:
        page = ok(api.get(path))
        pages.append("".join(club["name"] for club in page["results"]))
        path = page["next"]
    assert pages == ["ED", "CB", "A"]
