import uuid

import pytest

from community.models import Report
from staff.groups import USUAL_GROUPS
from tests.factories import PlayerFactory
from tests.staff.desk import Desk, history, url_of
from tests.support.api import Api, ok, problem

QUEUE = "/admin/community/report/"


@pytest.fixture
def moderator(db):
    return Desk.holding(*USUAL_GROUPS["Moderators"])


def report(api, player, reason="name", **body):
    return api.post(f"/players/{player.pk}/reports", reason=reason, **body)


def test_a_player_is_reported_once_for_each_reason(api, rival, moderator):
    first = ok(report(api, rival.player, note=" <b>Rude</b> "), 201)
    assert ok(report(api, rival.player, note="Again"), 200) == first
    ok(report(api, rival.player, "cheating"), 201)
    assert {row.reason for row in moderator.rows(QUEUE)} == {"name", "cheating"}
    page = moderator.client.get(url_of(Report.objects.get(reason="name"))).text
    assert "&lt;b&gt;Rude&lt;/b&gt;" in page
    assert "2 reports are waiting" in moderator.read("/admin/")


def test_bad_reports_are_refused(api, rival, stranger):
    assert problem(report(api, api.player)) == (400, "invalid")
    assert problem(report(api, rival.player, "spite")) == (400, "invalid")
    assert problem(report(api, rival.player, note="x" * 501)) == (400, "invalid")
    assert problem(report(stranger, rival.player)) == (401, "unauthenticated")
    assert problem(api.post(f"/players/{uuid.uuid4()}/reports", reason="name"))[0] == 404
    assert not Report.objects.exists()


def test_reports_are_limited_for_a_player_and_for_their_network(api, rival, settings):
    settings.GOLF_RATE_LIMITS = True
    settings.GOLF_RATES = settings.GOLF_RATES | {"report": "1/hour", "report_address": "2/hour"}
    senders = [api, api, Api(PlayerFactory()), Api(PlayerFactory())]
    statuses = [report(sender, rival.player).status_code for sender in senders]
    assert statuses == [201, 429, 201, 429]


def test_a_closed_report_leaves_the_queue_and_a_new_one_is_kept(api, rival, moderator):
    report(api, rival.player)
    moderator.do(url_of(closed := Report.objects.get(), "close"), note="It is a real name")
    assert moderator.rows(QUEUE) == []
    assert moderator.rows(QUEUE, only="closed") == [closed]
    assert moderator.rows(QUEUE, q=rival.player.username) == [closed]
    assert history()[0][1].startswith(f"Closed a name report on {rival.player}.")
    again = ok(report(api, rival.player, note="It is rude in French"), 201)
    assert ok(report(api, rival.player), 200) == again
    assert [row.note for row in moderator.rows(QUEUE)] == ["It is rude in French"]


def test_renaming_and_banning_close_the_reports_that_they_answer(api, rival, moderator):
    for reason in ("name", "cheating"):
        report(api, rival.player, reason)
    moderator.do(url_of(rival.player, "rename"), username="Harmless")
    [left] = moderator.rows(QUEUE)
    assert (left.reason, left.reported_name) == ("cheating", rival.player.username)
    moderator.do(url_of(rival.player, "ban"))
    assert moderator.rows(QUEUE) == []
    assert "Banned Harmless." in moderator.read(url_of(left))
    assert "to Harmless." in moderator.read(url_of(Report.objects.get(reason="name")))


def test_a_name_is_not_replaced_by_itself(api, rival, moderator):
    report(api, rival.player)
    rename, name = url_of(rival.player, "rename"), rival.player.username
    assert "name already" in moderator.refused(rename, username=f" {name} ")
    assert len(moderator.rows(QUEUE)) == 1


def test_the_history_never_shows_staff_a_case_about_themselves(api, moderator):
    accused = Desk.holding(*USUAL_GROUPS["Moderators"], "admin.view_logentry")
    other = Desk.holding("admin.view_logentry")
    report(api, accused.player)
    moderator.do(url_of(Report.objects.get(), "close"), note="Sent by a rival")
    Report.objects.all().delete()  # As when its sender's account is deleted.
    ok(Api(accused.player).patch("/me", username="Renamed"))
    for url in ("/admin/", "/admin/admin/logentry/", "/admin/admin/logentry/?q=rival"):
        assert ["Sent by a rival" in desk.read(url) for desk in (accused, other)] == [False, True]


def test_a_moderator_cannot_see_or_close_a_report_on_themselves(api, moderator):
    report(api, moderator.player)
    assert moderator.rows(QUEUE) == []
    assert "waiting" not in moderator.read("/admin/").replace("sent, waiting", "")
    assert "no such report" in moderator.send(url_of(Report.objects.get(), "close")).text
    assert Report.objects.get().closed_at is None


def test_the_queue_needs_the_permissions_for_players(api, rival):
    report(api, rival.player)
    assert Desk.holding("golf.view_game").forbidden(QUEUE)
    assert Desk.holding("accounts.view_player").forbidden(url_of(Report.objects.get(), "close"))


@pytest.mark.parametrize("leaver", ["reporter", "reported"])
def test_a_report_goes_with_either_account(api, rival, leaver):
    report(api, rival.player)
    (api if leaver == "reporter" else rival).delete("/me")
    assert not Report.objects.exists()
