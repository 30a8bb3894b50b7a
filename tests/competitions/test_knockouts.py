from io import StringIO

import pytest
from django.core.management import call_command

from competitions import audit, bracket, tasks
from competitions.models import Competition, DecidedTie
from golf.models import Game
from profiles.banning import set_banned
from tests.competitions.office import january
from tests.factories import PASSWORD, PlayerFactory
from tests.staff.desk import Desk, url_of
from tests.support.api import Api, at_once, ok, problem
from tests.support.seasons import go_to, shoot

FOUR = ["Ana", "Ben", "Cat", "Dev"]


@pytest.fixture
def cup(office):
    """Ana plays Dev and Ben plays Cat on the 6th, and the final is on the 7th."""
    return office.set_up("knockout", FOUR, days=1)


def test_the_draw_is_the_usual_one():
    assert bracket.draw(8) == [1, 8, 4, 5, 2, 7, 3, 6]
    for entrants in range(2, 501):
        places = bracket.draw(entrants)
        assert sorted(filter(None, places)) == list(range(1, entrants + 1))
        assert places.index(1) < len(places) // 2 <= places.index(2)
        byes = sorted(seed for seed, other in bracket.pairs(entrants, []) if other is None)
        assert byes == list(range(1, len(places) - entrants + 1))


def test_seeds_follow_the_handicap_and_ties_go_by_total_then_countback_then_seed(office):
    office.handicap(Cat=1.5, Eve=0, Dev=1.5)
    cup = office.set_up("knockout", [*FOUR, "Eve"], days=2)
    assert [name for _, name, _ in cup.table()] == ["Eve", "Cat", "Dev", "Ana", "Ben"]
    assert (cup.read()["last_day"], cup.read()["rounds"]) == (january(11), [])
    office.play(6, Ana=5, Ben=12)
    tasks.settle()
    office.handicap(Ben=-1)
    office.play(7, Ana=5)
    assert cup.ties(1)[:2] == [("Eve", None, 0, None, "Eve"), ("Ana", "Ben", 10, 12, None)]
    assert cup.ties(2) == [("Eve", None, 0, None, None), ("Cat", "Dev", 0, 0, None)]
    office.play(8, Eve=12, Ben=11, Cat=5, Dev=5)
    office.play(9, Eve=11, Ben=12, Ana=15)
    office.finish(9)
    assert cup.ties(2) == [("Eve", "Ben", 23, 23, "Ben"), ("Cat", "Dev", 5, 5, "Cat")]
    assert [tie["decided_by"] for tie in cup.read()["rounds"][1]["ties"]] == ["countback", "seed"]
    office.play(11, Cat=5)
    office.finish(11)
    assert (cup.read()["status"], cup.winners()) == ("final", ["Cat"])
    assert cup.table() == [
        *[(1, "Cat", 10), (2, "Ben", 35)],
        *[(3, "Eve", 23), (3, "Dev", 5), (5, "Ana", 10)],
    ]
    assert [day["date"] for day in cup.rows()[-1]["by_day"]] == [january(6), january(7)]


def test_with_one_entrant_it_is_cancelled_and_once_begun_it_takes_no_entry(office, cup):
    lonely = office.set_up("knockout", ["Ana", "Ben"])
    office.leave("Ben")
    go_to(office.clock, 6, hour=0)
    assert lonely.read()["status"] == "cancelled"
    assert problem(cup.enter("Eve")) == problem(lonely.enter("Eve")) == (409, "closed")


GOING = {
    "withdraws": lambda office, cup: cup.withdraw("Dev"),
    "is disqualified": lambda office, cup: cup.disqualify("Dev"),
    "leaves and returns": lambda office, cup: (office.leave("Dev"), office.join("Dev")),
    "is deleted": lambda office, cup: office["Dev"].delete("/me"),
    "is banned for a moment": lambda office, cup: [
        set_banned(office["Dev"].player, banned) for banned in (True, False)
    ],
}


@pytest.mark.parametrize("go", GOING.values(), ids=GOING)
@pytest.mark.parametrize("late", [False, True])
def test_whoever_goes_loses_their_current_tie_though_nobody_has_looked(office, cup, go, late):
    office.play(6, Dev=15, Cat=11)
    if late:
        office.play(7, Dev=15)
    go(office, cup)
    office.finish(7)
    first, final = (round_["ties"][0] for round_ in cup.read()["rounds"])
    expected = [(4, "points"), (3, "walkover")] if late else [(1, "walkover"), (1, "seed")]
    assert [(tie["winning_seed"], tie["decided_by"]) for tie in (first, final)] == expected
    assert list(audit.differences()) == []


def test_a_tie_stands_when_staff_void_its_score_though_nobody_has_looked(office, cup):
    game = Game.objects.get(pk=office.play(6, Dev=15, Ana=5)["Dev"]["id"])
    go_to(office.clock, 7, hour=1)
    Desk(PlayerFactory(operator=True)).do(url_of(game, "void"))
    assert cup.ties(1)[0] == ("Ana", "Dev", 5, 15, "Dev")


def test_a_title_passes_to_the_runner_up_and_the_ties_stand(office, cup):
    office.play(6, Dev=15)
    office.play(7, Dev=15)
    office.finish(7)
    office.leave("Dev")
    assert cup.winners() == ["Dev"]
    cup.disqualify("Dev")
    assert (cup.winners(), cup.ties(2)) == (["Ben"], [("Dev", "Ben", 15, 0, "Dev")])


def test_a_cancelled_knockout_stops_where_it_was(office, cup):
    office.play(6, Dev=15)
    assert office.owner.delete(cup.path).status_code == 204
    office.play(6, Ana=5)
    office.finish(7)
    assert (cup.winners(), cup.ties(1)[0]) == ([], ("Ana", "Dev", 0, 15, None))


def test_a_leagues_leaders_qualify_and_one_who_drops_out_makes_room(office):
    league = office.set_up("league", [*FOUR, "Eve"], days=1)
    qualifiers = {"competition": league.id, "top": 2}
    early = office.plan("knockout", first_day=7, qualifiers=qualifiers)
    assert "2027-01-08" in early.json()["errors"]["first_day"][0]
    cup = office.set_up("knockout", first_day=8, days=1, qualifiers=qualifiers)
    assert problem(cup.enter("Ana")) == (409, "closed")
    office.play(6, Eve=15, Dev=12, Cat=11, Ben=5)
    office.finish(6)
    assert cup.table() == [(1, "Eve", 0), (2, "Dev", 0)]
    cup.withdraw("Eve"), ok(cup.enter("Eve"), 201), cup.withdraw("Eve"), office.leave("Dev")
    office.play(8, Ben=5)
    league.disqualify("Cat")
    assert cup.ties(1) == [("Cat", "Ben", 0, 5, None)]
    assert [each["id"] for each in ok(office["Ben"].get("/me/competitions"))["results"]] == [
        *(cup.id, league.id)
    ]


@pytest.mark.parametrize("both_entered", [False, True])
def test_an_account_takes_its_guests_place_unless_it_has_one(office, both_entered):
    office.members["guest"] = guest = Api(PlayerFactory(as_guest=True, username="guest"))
    office.join("guest")
    cup = office.set_up("knockout", ["Ana", "guest", *["Ben"] * both_entered], days=1)
    office.play(6, Ben=15)
    ok(Api().post("/tokens", username="Ben", password=PASSWORD, guest_token=guest.token))
    tie = cup.read()["rounds"][0]["ties"][-1]
    assert tie["players"][1]["username"] == "Ben"
    expected = ([0, 15], "walkover") if both_entered else ([0, 0], None)
    assert (tie["scores"], tie["decided_by"]) == expected
    office.leave("Ben")
    assert cup.table() == [(1, "Ana", 0)]


def test_an_account_stays_in_when_it_is_given_its_guests_honours(office):
    office.members["guest"] = guest = Api(PlayerFactory(as_guest=True, username="guest"))
    office.join("guest")
    league = office.set_up("league", ["Ben"], days=9)
    office.play(6, Ben=5), shoot(guest, 0)
    go_to(office.clock, 12)
    ok(Api().post("/tokens", username="Ben", password=PASSWORD, guest_token=guest.token))
    assert league.table() == [(1, "Ben", 5)]


@pytest.mark.parametrize(
    "damage",
    [{"winner": 1}, {"winner": 2}, {"lower_score": 0}, {"decided_by": "bye"}, {"position": 5}],
    ids=str,
)
def test_the_audit_finds_a_wrong_tie_and_decides_it_again(office, cup, damage):
    office.play(6, Dev=15)
    office.finish(7)
    tasks.settle()
    before = cup.read()
    assert list(audit.differences()) == []
    DecidedTie.objects.filter(round=1, position=0).update(**damage)
    call_command("audit", "--rebuild", stdout=(printed := StringIO()))
    assert f"Competition {cup.id}: the ties stored for round 1" in printed.getvalue()
    assert (cup.read(), list(audit.differences())) == (before, [])


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_many_who_look_at_once_make_one_draw_and_one_decision(office, cup):
    office.finish(7)
    *readings, _, _ = at_once(*[cup.read] * 4, tasks.settle, lambda: office["Cat"].delete("/me"))
    assert {reading["winners"][0]["username"] for reading in readings} == {"Ana"}
    assert (Competition.objects.get().seeds, DecidedTie.objects.count()) == (4, 3)
