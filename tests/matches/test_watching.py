"""Big matches, and what watchers are shown."""

from accounts.tokens import issue_token
from matches import sql
from tests.matches.players import begin, column, play_hole
from tests.support.api import Api, ok, problem
from tests.support.deals import CLEAR, DEAL


def test_a_watcher_sees_lines_as_of_the_last_card_and_a_player_sees_none(ana, ben, cat, club):
    url = f"/matches/{begin(ana, cat, bots=['regular'], club=club['id'])['id']}"
    ana.ready("5"), cat.ready(), ana.ready("2")
    for rows in (ok(ben.get(url))["players"], ok(ben.get(f"{url}/players"))["results"]):
        assert sorted(row["moves"] for row in rows) == ["3D", "5D", "D"]
    assert ok(ben.get(url))["deal"]["stock"] == [DEAL.stock[0], *[None] * 15]
    cat.leave()
    for player in (ana, cat):
        rows = player.look()["players"] + ok(player.get(f"{url}/players"))["results"]
        assert not any("moves" in row for row in rows)


def test_a_big_match_shows_the_leaders_and_the_caller_and_pages_everyone(ana, ben, cat):
    url = f"/matches/{begin(ana, ben, cat, bots=['regular'] * 24)['id']}"
    cat.leave(), ben.ready("5")
    match = ana.ready()
    assert match["field"] == {"players": 27, "waiting": 2}
    assert column(match, "cards_left") == [34] * 19 + [35]
    assert ana.seat(match) is match["players"][-1]
    assert ok(ana.get("/me/matches"))["results"] == [match]

    page, rows = ok(ana.get(f"{url}/players", limit=13)), []
    while page["next"]:
        rows += page["results"]
        page = ok(ana.get(page["next"]))
    names = [row["bot"] or row["player"]["username"] for row in rows + page["results"]]
    assert names == ["regular"] * 24 + ["Ben", "Ana", "Cat"]
    assert problem(Api().get(f"{url}/players")) == (404, "not_found")


def test_only_the_last_ready_loads_the_whole_field(ana, ben, monkeypatch):
    begin(ana, ben, bots=["novice"] * 30)
    loaded, seats_of = [], sql.seats_of
    monkeypatch.setattr(sql, "seats_of", lambda match: loaded.append(match) or seats_of(match))
    ok(ana.save(ana.look()["game"], "5"))
    assert (ana.ready()["turned"], len(loaded)) == (0, 0)
    assert (ben.ready()["turned"], len(loaded)) == (1, 1)


def test_a_read_token_gets_no_invite_code(ana):
    url = f"/matches/{ana.create()['id']}"
    reader = Api(token=issue_token(ana.player, "A display", scope="read"))
    assert ok(reader.get(url))["invite_code"] is None
    assert ok(reader.get("/me/matches"))["results"][0]["invite_code"] is None
    assert b'"invite_code":null' in reader.get(f"{url}/events").content


def test_an_event_source_is_told_to_stop_once_nothing_more_can_happen(ana, ben, course):
    begin(ana, ben)
    match = play_hole({ana: CLEAR, ben: CLEAR})

    def status(last):
        url = f"/matches/{match['id']}/events"
        return ana.request("GET", url, None, HTTP_LAST_EVENT_ID=str(last)).status_code

    assert status(match["version"]) == 200  # A rematch may yet be offered.
    course.shift(601)
    assert [status(match["version"] - 1), status(match["version"])] == [200, 204]
