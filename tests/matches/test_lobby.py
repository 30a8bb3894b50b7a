"""Opening, joining and starting matches; tee times; rematches."""

import pytest

from matches.models import Match
from matches.tasks import run_clocks
from tests.matches.players import Golfer, begin, column
from tests.support.api import ok, problem

TEE_TIME = "2027-01-05T15:00:00Z"


def test_a_new_match_has_the_default_settings(ana):
    match = ana.create()
    expected = {"status": "open", "holes": 1, "rules": "standard", "seconds": 20, "rated": False}
    assert match.items() >= {**expected, "game": None, "host": str(ana.player.pk)}.items()


@pytest.mark.parametrize(
    ("field", "values"),
    {
        "holes": [0, 2, 18, "3", 3.5, True, None],
        "seconds": [4, 121, "20", None],
        "rules": ["easy", 3, []],
        "bots": ["pro", ["expert"], [None], [["pro"]], {"pro": 1}, ["novice"] * 500],
        "name": [7, "x" * 61, "\u200b", "a\nb"],
        "players": [[], "me", ["me"], [7], ["00000000-0000-0000-0000-000000000000"]],
        "club": ["nowhere", 7, "", "00000000-0000-0000-0000-000000000000"],
        "starts_at": ["soon", 5, "2027-01-05T11:59:00Z", "2028-01-01T00:00:00Z"],
    }.items(),
)
def test_a_bad_setting_is_refused_by_name(ana, field, values):
    for value in values:
        answer = ana.post("/matches", **{field: value})
        assert problem(answer) == (400, "invalid"), value
        ((name, messages),) = answer.json()["errors"].items()
        assert (name, {type(message) for message in messages}) == (field, {str})
    assert not Match.objects.exists()


def test_an_invitation_names_the_match_and_joining_twice_is_once(ana, stranger):
    match, guest = ana.create(holes=3), Golfer("Guest", as_guest=True)
    code = match["invite_code"]
    invitation = ok(stranger.get(f"/matches/invitations/{code}"))
    assert (invitation["host"]["username"], invitation["holes"]) == ("Ana", 3)
    joined = guest.join({"invite_code": f" https://golf.example/#/join-match/{code.lower()}\n"})
    assert guest.join(match) == joined
    assert (joined["version"] > match["version"], len(joined["players"])) == (True, 2)
    assert problem(guest.post("/matches/join", invite_code="NOPE")) == (404, "not_found")
    assert problem(stranger.get("/matches/invitations/NOPE")) == (404, "not_found")


def test_only_the_host_starts_and_only_with_a_rival(ana, ben, cat):
    match = ana.create()
    assert problem(ana.act("start")) == (409, "conflict")
    ben.join(match)
    assert problem(ben.act("start")) == problem(ben.act("bots", bot="pro")) == (403, "forbidden")
    assert problem(cat.post(f"/matches/{match['id']}/start")) == (404, "not_found")
    started = ok(ana.act("start"))
    assert ok(ana.act("start")) == started
    assert ben.join(match)["status"] == "playing"
    assert problem(cat.post("/matches/join", invite_code=match["invite_code"])) == (409, "closed")


def test_a_match_holds_five_hundred_bots_included(ana, ben, cat):
    match = ana.create(bots=["novice"] * 497)
    ok(ana.act("bots", bot="regular"))
    assert ben.join(match)["field"]["players"] == 500
    assert problem(cat.post("/matches/join", invite_code=match["invite_code"])) == (409, "conflict")


def test_hosting_passes_on_and_the_last_person_to_leave_cancels(ana, ben):
    ben.join(ana.create(bots=["novice"]))
    ana.leave()
    assert problem(ana.get(f"/matches/{ana.match_id}")) == (404, "not_found")
    assert (ben.look()["host"], len(ben.look()["players"])) == (str(ben.player.pk), 2)
    ben.leave()
    assert ben.look()["status"] == "cancelled"


def test_an_open_match_that_never_starts_expires(ana, ben, course):
    match = ana.create(bots=["novice"])
    course.move_to(match["expires_at"])
    run_clocks()
    assert Match.objects.get().status == "cancelled"
    assert problem(ben.post("/matches/join", invite_code=match["invite_code"])) == (409, "closed")


def test_members_see_a_tee_time_and_it_starts_by_itself(ana, ben, cat, club, course):
    match = ana.create(club=club["id"], starts_at="2027-01-05T16:00:00+01:00")
    (listed,) = ok(ben.get(f"/clubs/{club['id']}/matches"))["results"]
    assert (listed["starts_at"], listed["club"]["name"]) == (TEE_TIME, "Links")
    assert problem(cat.get(f"/clubs/{club['id']}/matches")) == (404, "not_found")
    assert problem(cat.post("/matches", club=club["id"])) == (400, "invalid")
    assert cat.join(listed)["club"] is None

    course.move_to(TEE_TIME)
    run_clocks()
    assert Match.objects.get().status == "playing"
    watched = ok(ben.get(f"/matches/{match['id']}"))
    assert (watched["game"], len(watched["players"])) == (None, 2)


def test_a_tee_time_with_one_player_is_cancelled(ana, club, course):
    ana.create(club=club["id"], starts_at=TEE_TIME)
    course.move_to(TEE_TIME)
    assert ok(ana.get("/me/matches"))["results"][0]["status"] == "cancelled"


def test_a_match_is_private_until_it_finishes_and_its_club_stays_so(ana, ben, cat, stranger, club):
    url = f"/matches/{begin(ana, ben, club=club['id'])['id']}"
    for outsider in (cat, stranger):
        assert problem(outsider.get(url)) == (404, "not_found")
        assert problem(outsider.get(f"{url}/events")) == (404, "not_found")
    ben.leave()
    public = ok(stranger.get(url))
    assert (public["invite_code"], public["club"], public["game"]) == (None, None, None)
    assert ok(cat.get(url)) == public


def test_a_match_outlives_its_club(ana, ben, club):
    begin(ana, ben, club=club["id"])
    assert ana.delete(f"/clubs/{club['id']}").status_code == 204
    assert ana.ready()["club"] is None


def test_everyone_who_asks_gets_the_same_rematch(ana, ben, cat):
    settings = {"holes": 3, "seconds": 9, "rules": "queen_on_king"}
    old = begin(ana, ben, bots=["novice"], **settings)
    assert problem(ana.act("rematch")) == (409, "conflict")
    ana.leave(), ben.leave()
    assert problem(cat.post(f"/matches/{old['id']}/rematch")) == (404, "not_found")

    new = ok(ben.act("rematch"), 201)
    assert ana.look()["rematch"] == new["id"] == ok(ben.act("rematch"), 200)["id"]
    joined = ana.enter(ana.act("rematch"), 200)
    assert joined.items() >= {"id": new["id"], "rated": False, **settings}.items()
    assert column(joined, "bot") == [None, "novice", None]


def test_a_rematch_that_was_given_up_can_be_asked_for_again(ana, ben):
    begin(ana, ben)
    ana.leave()
    given_up = ana.enter(ana.act("rematch"))
    ana.leave()
    assert ok(ben.act("rematch"), 201)["id"] != given_up["id"]


def test_my_matches_are_paged_newest_first_in_a_fixed_number_of_queries(
    ana, course, club, django_assert_max_num_queries
):
    made = []
    for _ in range(7):
        made.insert(0, begin(ana, bots=["novice"], club=club["id"])["id"])
        course.shift(1)
    with django_assert_max_num_queries(5):
        page = ok(ana.get("/me/matches", limit=5))
    assert [match["id"] for match in page["results"] + ok(ana.get(page["next"]))["results"]] == made


def test_unfinished_matches_are_limited_for_each_player_and_each_address(ana, ben, cat, settings):
    settings.GOLF_RATE_LIMITS = True
    settings.GOLF_MATCHES_PER_PLAYER, settings.GOLF_MATCHES_PER_ADDRESS = 2, 3
    ana.create(), ana.create()
    code = ben.create()["invite_code"]
    for refused in (ana.post("/matches/join", invite_code=code), cat.post("/matches")):
        assert problem(refused) == (429, "rate_limited")
    assert cat.request("post", "/matches", {}, REMOTE_ADDR="192.0.2.1").status_code == 201
    assert ana.request("post", "/matches", {}, REMOTE_ADDR="192.0.2.1").status_code == 429
    ana.leave()
    ana.create()
