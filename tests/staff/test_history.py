from datetime import UTC, datetime

import pytest

from tests.factories import PlayerFactory
from tests.staff.desk import url_of
from tests.support.api import Api, ok

HISTORY = "/admin/admin/logentry/"


def test_the_history_keeps_the_name_that_its_author_had(boss, all_but):
    moderator, victim = all_but(), PlayerFactory()
    name = moderator.player.username
    moderator.do(url_of(victim, "ban"))
    ok(Api(moderator.player).patch("/me", username="Somebody"))
    PlayerFactory(username=name)
    for url in (HISTORY, "/admin/", url_of(victim), url_of(victim, "history")):
        assert f"{name} (now Somebody)" in boss.read(url)
    assert [len(boss.rows(HISTORY, q=text)) for text in (name, "somebody")] == [1, 1]


def test_the_history_outlives_the_account_of_whoever_made_it(boss, all_but):
    names = []
    for moderator in (all_but(), all_but()):
        moderator.do(url_of(PlayerFactory(), "ban"))
        assert Api(moderator.player).delete("/me").status_code == 204
        names.append(moderator.player.username)
    page = boss.read(HISTORY)
    assert [f"{name} (account deleted)" in page for name in names] == [True, True]
    assert "former staff" not in boss.read("/admin/accounts/player/")


@pytest.mark.parametrize(
    "text",
    ["2027-01-06", "6 Jan 2027", "6 january 2027", "Jan 6, 2027", "6 Jan", "6 Jan 2027, 08:30 JST"],
)
def test_a_change_is_found_by_the_date_that_it_is_listed_under(boss, clock, settings, text):
    settings.GOLF_TIME_ZONE = "Asia/Tokyo"
    boss.do(url_of(PlayerFactory(), "ban"))
    clock.move_to(datetime(2027, 1, 5, 23, 30, tzinfo=UTC))
    boss.do(url_of(PlayerFactory(username="Later"), "ban"))
    assert [row.change_message for row in boss.rows(HISTORY, q=text)] == ["Banned Later."]
