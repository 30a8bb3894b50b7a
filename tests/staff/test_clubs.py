import pytest

from accounts.models import Player
from leaderboards.models import Club
from tests.staff.desk import history, url_of
from tests.support.api import ok
from tests.support.deals import CLEAR

CLUBS = "/admin/leaderboards/club/"


@pytest.fixture
def club(api, rival):
    code = ok(api.post("/clubs", name="Night Owls"))["invite_code"]
    ok(rival.post("/clubs/join", invite_code=code))
    return Club.objects.get()


def test_a_club_is_found_by_name_member_code_or_id(boss, club, rival):
    for text in ("owl", rival.player.username, club.invite_code.lower(), club.pk):
        assert boss.rows(CLUBS, q=text) == [club]
    assert boss.rows(CLUBS, q="larks") == []


def test_renaming_follows_the_rules_for_club_names(boss, club, api):
    assert "control characters" in boss.refused(url_of(club, "rename"), name="a\x1b[2Jb")
    assert "40 characters" in boss.refused(url_of(club, "rename"), name="x" * 41)
    boss.do(url_of(club, "rename"), name="Larks")
    assert ok(api.get(f"/clubs/{club.pk}"))["name"] == "Larks"
    assert history() == [(boss.player, "Renamed the club “Night Owls” to “Larks”.")]


def test_the_invite_code_is_only_for_those_who_manage_clubs(boss, all_but, club):
    assert club.invite_code in boss.read(url_of(club))
    assert club.invite_code not in all_but("leaderboards.change_club").read(url_of(club))
    boss.do(url_of(club, "renew"))
    assert Club.objects.get().invite_code != club.invite_code


def test_removing_the_owner_passes_the_club_on_and_the_last_member_ends_it(boss, club, api, rival):
    assert "valid choice" in boss.refused(url_of(club, "remove"), member=boss.player.pk)
    boss.do(url_of(club, "remove"), member=api.player.pk)
    assert Club.objects.get().owner == rival.player
    boss.do(url_of(club, "remove"), member=rival.player.pk)
    assert not Club.objects.exists()


def test_ending_a_club(boss, club, api):
    boss.do(url_of(club, "delete"))
    assert ok(api.get("/clubs"))["results"] == []


def test_names_and_notes_stay_text_on_every_page(boss, club, hole, api):
    markup = '"><i>{0}</i>'
    api.play(CLEAR)
    player, game = api.player, api.player.games.get()
    Player.objects.filter(pk=player.pk).update(username=markup)
    pages = [
        boss.send(url_of(club, "rename"), name=markup, note=markup),
        boss.send(url_of(game, "void")),
        boss.send(url_of(game, "restore")),
    ]
    urls = [
        *(f"/admin/{path}" for path in ("", "accounts/player/", "golf/game/", "admin/logentry/")),
        *(url_of(club, slug) for slug in ("change", "history", "remove", "delete")),
        *(url_of(player, slug) for slug in ("change", "history", "ban", "rename", "delete")),
        CLUBS,
        "/admin/leaderboards/entry/",
        f"/admin/leaderboards/entry/?board={markup}",
        f"/admin/accounts/player/selected/ban/?id={player.pk}",
    ]
    for page in [*pages, *map(boss.client.get, urls)]:
        assert "&lt;i&gt;{0}" in page.text, page.request["PATH_INFO"]
        assert "<i>{0}" not in page.text, page.request["PATH_INFO"]
