"""Managing lobbies and tee times, and what becomes of them when the host goes."""

from uuid import UUID

import pytest

from api.streams import Viewer
from matches import watching
from matches.models import Match
from tests.matches.players import Golfer, begin, column
from tests.support.api import ok, problem

TEE_TIME, LATER = "2027-01-10T15:00:00Z", "2027-04-01T09:00:00Z"
FORBIDDEN, NOT_FOUND, CLOSED = (403, "forbidden"), (404, "not_found"), (409, "closed")


def id_of(golfer):
    return str(golfer.player.pk)


def try_to_join(golfer, match):
    return golfer.post("/matches/join", invite_code=match["invite_code"])


@pytest.fixture
def booked(ben, club):
    """By an ordinary member of Ana's club."""
    return ben.create(club=club["id"], starts_at=TEE_TIME, name=" Friday Cup ")


def test_the_host_or_an_organiser_renames_moves_and_cancels(ana, ben, cat, club, booked):
    url, dee = f"/matches/{booked['id']}", Golfer("Dee")
    ok(dee.post("/clubs/join", invite_code=club["invite_code"]))
    assert booked["name"] == "Friday Cup"
    for golfer, refusal in ((dee, FORBIDDEN), (cat, NOT_FOUND)):
        assert problem(golfer.patch(url, name="Mine")) == problem(golfer.delete(url)) == refusal

    moved = ok(ben.patch(url, starts_at=LATER))
    assert (moved["name"], moved["starts_at"]) == ("Friday Cup", LATER)
    assert moved["version"] > booked["version"]
    assert ok(ana.patch(url, name=None))["name"] is None
    assert problem(ana.patch(url, starts_at="2027-04-06T09:00:00Z")) == (400, "invalid")

    assert [ana.delete(url).status_code, ben.delete(url).status_code] == [204, 204]
    assert ben.look()["status"] == "cancelled"
    assert problem(ben.patch(url, name="Again")) == CLOSED


def test_a_moved_tee_time_starts_at_its_new_time(ana, ben, booked, course):
    ana.join(booked)
    ok(ben.patch(f"/matches/{booked['id']}", starts_at=LATER))
    course.move_to(TEE_TIME)
    assert ben.look()["status"] == "open"
    course.move_to(LATER)
    assert ben.look()["status"] == "playing"


def test_a_started_match_cannot_be_managed(ana, ben):
    url = f"/matches/{begin(ana, ben, bots=['novice'])['id']}"
    for path in ("", "/bots/novice", f"/players/{id_of(ben)}"):
        assert problem(ana.delete(url + path)) == CLOSED


def test_a_removed_player_stays_out_and_a_bot_goes(ana, ben, cat, club):
    match = ana.create(club=club["id"], bots=["novice", "pro", "novice"])
    url = f"/matches/{match['id']}"
    assert ok(ben.get(url))["may_join"]
    ben.join(match)
    assert problem(ben.delete(f"{url}/players/{id_of(ana)}")) == FORBIDDEN
    for path in (f"players/{id_of(ben)}", f"players/{id_of(ben)}", "bots/novice"):
        assert ana.delete(f"{url}/{path}").status_code == 204
    for path in (f"players/{id_of(cat)}", "players/nobody", "bots/regular"):
        assert problem(ana.delete(f"{url}/{path}")) == NOT_FOUND
    assert column(ana.look(), "bot") == [None, "novice", "pro"]
    assert (ben.look()["may_join"], problem(try_to_join(ben, match))) == (False, FORBIDDEN)


def test_reserved_seats_take_only_the_listed_and_their_booker_need_not_play(ana, ben, cat, club):
    assert problem(ana.post("/matches", players=[id_of(ana)])) == (400, "invalid")
    assert problem(ana.post("/matches", club=club["id"], players=[id_of(cat)])) == (400, "invalid")
    ok(cat.post("/clubs/join", invite_code=club["invite_code"]))
    final = ben.create(club=club["id"], players=[id_of(ana), id_of(cat), id_of(cat).upper()])
    assert (final["players"], final["host"], final["reserved"]) == ([], id_of(ben), True)
    assert problem(try_to_join(ben, final)) == FORBIDDEN

    ana.join(final), ana.leave()
    assert (ana.look()["status"], ana.look()["may_join"]) == ("open", True)
    ana.join(final), cat.join(final)
    watched = ok(ben.act("start"))
    assert (watched["status"], watched["game"]) == ("playing", None)


def test_a_booker_who_is_removed_from_reserved_seats_stops_hosting(ana, ben, club):
    final = ben.create(club=club["id"], players=[id_of(ana), id_of(ben)])
    ana.join(final)
    assert ana.delete(f"/matches/{final['id']}/players/{id_of(ben)}").status_code == 204
    assert problem(ben.delete(f"/matches/{final['id']}")) == FORBIDDEN
    assert ana.look()["host"] == id_of(ana)


@pytest.mark.parametrize("members_left", [0, 1])
def test_someone_removed_from_the_club_stops_hosting(ana, ben, cat, club, booked, members_left):
    cat.join(booked)  # A stranger is never handed a club's tee time.
    if members_left:
        ana.join(booked)
    ana.delete(f"/clubs/{club['id']}/members/{id_of(ben)}")
    for golfer in (ben, cat):
        assert problem(golfer.act("start")) == FORBIDDEN
    assert cat.look()["host"] == (id_of(ana) if members_left else None)
    assert ana.delete(f"/matches/{booked['id']}/players/{id_of(ben)}").status_code == 204


def test_a_lobby_passes_to_whoever_is_there_until_its_host_comes_back(ana, ben, course):
    match = ana.create()
    course.shift(600)

    def host_after(seconds, *looking):
        for _ in range(seconds // 10):
            hosts = [golfer.look()["host"] for golfer in looking]
            course.shift(10)
        return hosts[-1]

    ben.join(match)
    assert host_after(20, ben) == id_of(ana)
    assert problem(ben.act("bots", bot="novice")) == FORBIDDEN
    assert host_after(30, ben) == id_of(ben)
    ok(ben.act("bots", bot="novice"))
    assert host_after(20, ana, ben) == id_of(ana)
    host_after(50, ben)
    assert ok(ana.act("start"))["status"] == "playing"  # A request is a sign of life too.


def test_an_open_stream_counts_as_being_there_in_its_own_lobby_only(ana, ben, course):
    watched, closed = (UUID(ben.join(ana.create())["id"]) for _ in range(2))
    both = [Viewer(ana.player.pk), Viewer(ben.player.pk)]
    for _ in range(4):
        course.shift(10)
        watching.note_streams({watched: both, closed: both[1:]})
    hosts = dict(Match.objects.values_list("pk", "host"))
    assert hosts == {watched: ana.player.pk, closed: ben.player.pk}


def test_lists_take_statuses_and_leave_out_abandoned_searches(ana, ben, club, booked, course):
    ben.quick(), ben.delete("/matches/quick")
    playing = begin(ben, bots=["novice"], club=club["id"])
    expired = ben.create(club=club["id"])
    course.shift(3600)

    for path in ("/me/matches", f"/clubs/{club['id']}/matches"):

        def listed(path=path, **query):
            return {match["id"] for match in ok(ben.get(path, **query))["results"]}

        assert listed(status="open") == {booked["id"]}
        assert listed(status="playing, open") == {booked["id"], playing["id"]}
        assert listed() - listed(status="cancelled") == {booked["id"], playing["id"]}
        assert listed(status="cancelled") == {expired["id"]}
        assert problem(ben.get(path, status="soon")) == (400, "invalid")


def test_a_rematch_that_went_ahead_without_you_can_be_asked_for_again(ana, ben, cat):
    old = begin(ana, ben, cat)
    ana.leave(), ben.leave()
    ana.enter(ana.act("rematch")), ben.enter(ben.act("rematch"))
    ahead = ok(ana.act("start"))
    assert ok(ben.post(f"/matches/{old['id']}/rematch"), 200)["id"] == ahead["id"]
    assert ok(cat.act("rematch"), 201)["id"] != ahead["id"]
