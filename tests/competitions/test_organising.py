import pytest

from competitions import organising, views
from competitions.models import Competition
from tests.api.routes import routes
from tests.competitions.office import Office, january
from tests.factories import PlayerFactory
from tests.staff.desk import Desk, url_of
from tests.support.api import ok, problem
from tests.support.seasons import go_to


def refused_for(response):
    assert problem(response) == (400, "invalid")
    return list(response.json()["errors"])


@pytest.mark.parametrize(
    ("format", "fields", "wrong"),
    [
        ("league", {}, "days"),
        ("league", {"days": 93}, "days"),
        ("league", {"days": 5, "best_days": 6}, "best_days"),
        ("league", {"days": 5, "name": "x" * 61}, "name"),
        ("league", {"days": 5, "note": "x" * 2001}, "note"),
        ("league", {"days": 5, "note": "\x1b[2J"}, "note"),
        ("league", {"days": 5, "first_day": 5}, "first_day"),
        ("knockout", {"days": 8}, "days"),
        ("knockout", {"best_days": 2}, "best_days"),
    ],
)
def test_a_wrong_plan_is_refused_by_its_field(office, format, fields, wrong):
    assert refused_for(office.plan(format, **fields)) == [wrong]


def test_it_can_begin_a_year_ahead_and_its_times_are_the_sites(office, settings):
    settings.GOLF_TIME_ZONE = "Asia/Tokyo"
    league = office.set_up("league", days=2, note=" Rules:\r\nnone ")
    assert refused_for(office.owner.patch(league.path, first_day="2028-01-07")) == ["first_day"]
    shown = ok(office.owner.patch(league.path, first_day="2028-01-05"))
    assert [shown[name] for name in ("note", "last_day", "opens_at", "final_at")] == [
        *("Rules:\nnone", "2028-01-06", "2028-01-04T15:00:00Z", "2028-01-06T16:00:00Z")
    ]


def test_once_it_has_begun_only_its_words_change_though_the_rest_may_be_sent_back(office):
    league = office.set_up("league", days=5)
    assert ok(office.owner.patch(league.path, days=3))["best_days"] == 3
    go_to(office.clock, 6)
    plan = {key: league.read()[key] for key in ("first_day", "days", "best_days", "qualifiers")}
    assert ok(office.owner.patch(league.path, **plan, name="Spring"))["name"] == "Spring"
    assert problem(office.owner.patch(league.path, best_days=2, name="No")) == (409, "closed")
    office.finish(8)
    assert problem(office.owner.delete(league.path)) == (409, "closed")
    assert league.read()["name"] == "Spring"


def test_a_league_keeps_room_for_its_knockout_and_takes_it_along_when_cancelled(office, clock):
    league = office.set_up("league", days=2)
    qualifiers = {"competition": league.id, "top": 8}
    cup = office.set_up("knockout", first_day=9, qualifiers=qualifiers)
    assert cup.read()["last_day"] == january(17)
    assert refused_for(office.owner.patch(league.path, days=3)) == ["days"]
    assert refused_for(office.owner.patch(league.path, format="knockout")) == ["format"]
    others = Office(clock, ["Zed"])
    assert refused_for(others.plan("knockout", 9, qualifiers=qualifiers)) == ["qualifiers"]
    assert office.owner.delete(league.path).status_code == 204
    assert league.read()["status"] == cup.read()["status"] == "cancelled"


def test_members_cannot_organise_and_outsiders_find_nothing(office, api):
    league, ben = office.set_up("league", ["Ana"], days=2), office["Ben"]
    ana = str(office.owner.player.pk)
    plan = {"name": "Mine", "format": "knockout", "first_day": january(6)}
    tries = [
        ben.post(office.path, **plan),
        ben.patch(league.path, name="Mine"),
        ben.delete(league.path),
        ben.post(f"{league.path}/entrants", player=ana),
        ben.delete(f"{league.path}/entrants/{ana}"),
    ]
    assert set(map(problem, tries)) == {(403, "forbidden")}
    for route in routes():
        if "competitions" in route.path and "{id}" in route.path:
            url = route.url(competitions=league.id, clubs=office.club.pk, player=ana)
            body = {name: plan[name] for name in route.fields if name in plan}
            assert problem(api.request(route.method, url, body)) == (404, "not_found"), route
    outsider = office.owner.post(f"{league.path}/entrants", player=str(api.player.pk))
    assert problem(outsider) == (404, "not_found")


@pytest.mark.parametrize("limit", ["MAX_UNFINISHED", "MAX_KEPT"])
def test_a_club_holds_only_so_many(office, monkeypatch, limit):
    monkeypatch.setattr(organising, limit, 1)
    first = office.set_up("knockout")
    assert problem(office.plan("knockout")) == (409, "club_full")
    office.owner.delete(first.path)
    assert office.plan("knockout").status_code == (201 if limit == "MAX_UNFINISHED" else 409)


def test_the_lists_filter_by_status_and_end_a_page_of_large_ones_early(office, monkeypatch):
    def ids(api, path, **query):
        return [each["id"] for each in ok(api.get(path, **query))["results"]]

    def competing(name):
        return ok(office[name].get("/me"))["competing"]

    league = office.set_up("league", ["Ana", "Ben"], days=2)
    cup = office.set_up("knockout", ["Ana", "Cat"], first_day=9)
    assert not competing("Ben")
    go_to(office.clock, 6)
    assert [competing(name) for name in ("Ben", "Cat", "Dev")] == [True, False, False]
    assert ids(office["Dev"], office.path) == [cup.id, league.id]
    assert ids(office["Dev"], office.path, status="open") == [cup.id]
    assert ids(office["Ben"], "/me/competitions") == [league.id]
    assert ids(office["Cat"], "/me/competitions", status="playing") == []
    monkeypatch.setattr(views.CompetitionPages, "most_in_a_page", 1)
    page = ok(office.owner.get(office.path))
    assert (len(page["results"]), ids(office.owner, page["next"])) == (1, [league.id])


def test_a_club_ends_with_its_competitions(office):
    league = office.set_up("league", ["Ana", "Ben"], days=1)
    office.set_up("knockout", first_day=8, qualifiers={"competition": league.id, "top": 2})
    go_to(office.clock, 20)
    assert office.owner.delete(f"/clubs/{office.club.pk}").status_code == 204
    assert not Competition.objects.exists()


def test_staff_find_reword_disqualify_and_cancel(office):
    league = office.set_up("league", ["Ana", "Ben"], days=2, note="<b>Rude</b>")
    boss, stored = Desk(PlayerFactory(operator=True)), Competition.objects.get()
    for text in ("winter", "Ben", office.club.pk):
        assert boss.rows("/admin/competitions/competition/", q=text) == [stored]
    assert "&lt;b&gt;Rude" in boss.client.get(url_of(stored)).text
    assert "60 characters" in boss.refused(url_of(stored, "reword"), name="x" * 61)
    boss.do(url_of(stored, "reword"), name="Polite", text="")
    boss.do(url_of(stored, "disqualify"), entrant=office.owner.player.pk)
    assert problem(league.enter("Ana")) == (403, "forbidden")
    assert "Disqualified" in boss.read(url_of(stored))
    boss.do(url_of(stored, "cancel"))
    shown = league.read()
    assert [shown[key] for key in ("name", "note", "status")] == ["Polite", "", "cancelled"]
