"""Nobody loses a match, a seat or a run by accident."""

from datetime import datetime

from django.utils import timezone

from api import arrivals
from matches import uptime
from matches.tasks import run_clocks
from tests.matches.players import begin, column
from tests.support.api import ok, problem

CONFLICT = (409, "conflict")


def test_ending_a_search_never_concedes(ana, ben):
    ana.quick()
    assert [ana.delete("/matches/quick").status_code for _ in range(2)] == [204, 204]
    assert (ana.look()["status"], ben.quick()["status"]) == ("cancelled", "open")
    ana.quick()
    assert problem(ben.delete("/matches/quick")) == CONFLICT
    assert (ben.look()["status"], column(ben.look(), "left")) == ("playing", [False, False])


def test_someone_who_is_playing_is_not_paired_again(ana, ben, cat):
    ana.quick()
    begin(ben, ana)
    assert problem(ben.post("/matches/quick")) == CONFLICT
    assert cat.quick()["status"] == "open"


def test_a_run_that_came_in_time_stands_however_long_it_queued(ana, ben, course):
    match = begin(ana, ben)
    course.shift(39.9)
    with arrivals.in_hand({}):
        course.shift(2.5)
        run_clocks()
        assert ben.look()["turned"] == 0
        ok(ana.send_ready("5", match["game"]))
    # Another process, which has nothing in hand, leaves time for the lines behind that one.
    assert ben.look()["turned"] == 0
    course.shift(1)
    assert ana.look()["game"]["moves"] == "5D"


def test_a_line_that_queues_in_one_process_holds_its_card_in_the_others(ana, ben, course):
    begin(ana, ben)
    course.shift(39.9)
    with arrivals.in_hand({}):
        course.shift(2)
        uptime.hold_cards()
    assert ben.look()["turned"] == 0
    course.shift(0.4)
    with arrivals.in_hand({}):  # This one came late, so it holds nothing.
        course.shift(0.25)
        uptime.hold_cards()
    assert ben.look()["turned"] == 1


def test_neither_a_stuck_request_nor_late_saves_hold_a_card_for_long(ana, ben, course):
    game = begin(ana, ben)["game"]
    course.shift(39)
    with arrivals.in_hand({}):
        course.shift(6)
        assert ben.look()["turned"] == 1
    course.shift(20.2)
    ok(ana.save(game, "D2"))
    course.shift(0.2)
    assert ana.look()["game"]["moves"] == "D2D"


def serve(course, seconds):
    for _ in range(seconds):
        course.shift(1)
        uptime.confirm(was_away=False)


def test_a_card_gets_a_fresh_clock_if_the_service_was_away_as_it_ended(ana, ben, course):
    begin(ana, ben, seconds=10)
    serve(course, 21)
    game = ana.look()["game"]
    serve(course, 5)
    for _ in range(4):  # The schedule may run while no web process does.
        course.shift(15)
        run_clocks()
    serve(course, 8)
    course.shift(4)
    serve(course, 1)

    match = ana.look()
    left = datetime.fromisoformat(match["turns_at"]) - timezone.now()
    assert (match["turned"], left.seconds, column(match, "away")) == (1, 10, [False, False])
    ok(ana.send_ready("D2", game))
    serve(course, 11)
    assert ana.look()["game"]["moves"] == "D2D"
