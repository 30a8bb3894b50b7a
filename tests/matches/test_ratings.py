"""Quick match, and the ratings that come of it."""

import pytest

from leaderboards.audit import counts
from matches import audit, moderation
from matches.models import Match, RatingChange
from matches.ratings import ledger
from matches.ratings.skill import Skill, after_match
from matches.tasks import replay_ratings, run_clocks
from profiles.banning import set_banned
from profiles.deletion import delete_account
from tests.factories import PlayerFactory
from tests.matches.players import Golfer, beat, begin, column, play_hole, rate, ratings
from tests.support.api import ok, problem
from tests.support.deals import played_out

SETTLED = Skill(1500, 120, 30)


def test_two_who_ask_are_paired_in_a_rated_match_that_starts_at_once(ana, ben):
    waiting = ana.enter(ana.post("/matches/quick"), 201)
    assert (waiting["status"], waiting["bot_offer_at"]) == ("open", "2027-01-05T12:00:20Z")
    assert ok(ana.post("/matches/quick"), 200)["id"] == waiting["id"]
    assert problem(ana.act("start")) == (409, "conflict")
    expected = {"id": waiting["id"], "status": "playing", "holes": 3, "rules": "standard"}
    assert ben.quick().items() >= {**expected, "rated": True, "invite_code": None}.items()
    assert ana.quick()["id"] == waiting["id"]


def test_a_guest_cannot_play_a_quick_match(course):
    assert problem(Golfer("Guest", as_guest=True).post("/matches/quick")) == (403, "forbidden")


def test_the_nearest_rating_is_chosen(ana, ben, cat):
    rate(ana.player, 1380), rate(ben.player, 1560)
    assert ana.quick()["id"] != ben.quick()["id"]
    assert column(cat.quick(), "rating") == [1560, 1500]


def test_the_gap_widens_and_both_addresses_then_lead_to_one_match(ana, ben, course):
    rate(ben.player, 1950)
    ana.quick(), ben.quick()
    course.shift(10)
    waiting = ben.look()
    assert (ana.look()["status"], waiting["status"]) == ("open", "open")
    course.shift(6)
    run_clocks()
    paired = ben.look()
    assert (paired["id"], paired["status"]) == (ana.look()["id"], "playing")
    assert paired["version"] > waiting["version"]
    assert [match["id"] for match in ok(ben.get("/me/matches"))["results"]] == [paired["id"]]
    ben.leave()
    assert ana.seat()["place"] == 1


def test_two_who_keep_asking_instead_of_looking_are_still_paired(ana, ben, course):
    rate(ben.player, 1950)
    for _ in range(18):
        answers = [golfer.post("/matches/quick").json() for golfer in (ana, ben)]
        course.shift(1)
    assert [answer["status"] for answer in answers] == ["playing", "playing"]
    assert answers[0]["id"] == answers[1]["id"]


def test_a_wait_ends_unless_it_is_renewed(ana, ben, course):
    ana.quick()
    course.shift(100)
    ana.quick()
    course.shift(100)
    assert ana.look()["status"] == "open"
    course.shift(30)
    assert (ben.quick()["status"], ana.look()["status"]) == ("open", "cancelled")


def stream(golfer):
    assert golfer.get(f"/matches/{golfer.match_id}/events").status_code == 200


def test_someone_whose_stream_has_closed_is_not_paired_and_their_wait_soon_ends(ana, ben, course):
    ana.quick(), stream(ana)
    course.shift(5)
    assert ben.quick()["status"] == "open"
    for _ in range(6):
        course.shift(2)
        run_clocks()
    assert (ana.look()["status"], ben.look()["status"], ratings()) == ("cancelled", "open", {})


def test_an_outage_does_not_end_a_wait_whose_stream_is_open(ana, ben, course):
    waiting = ana.quick()
    stream(ana)
    course.shift(40)
    run_clocks()
    stream(ana)
    assert ben.quick().items() >= {"id": waiting["id"], "status": "playing"}.items()


@pytest.mark.parametrize("come_back", [stream, Golfer.look, Golfer.quick])
def test_a_wait_goes_on_after_a_reload_or_by_polling(ana, ben, course, come_back):
    waiting = ana.quick()
    stream(ana)
    for _ in range(3):
        course.shift(10)
        come_back(ana)
    assert ben.quick().items() >= {"id": waiting["id"], "status": "playing"}.items()


def test_only_quick_matches_between_people_are_rated(ana, ben):
    ana.quick()
    match = ok(ana.act("bots", bot="regular"))
    assert (match["status"], match["rated"]) == ("playing", False)
    ana.leave()
    begin(ana, ben), ana.leave()
    assert ratings() == {}

    beat(ana, ben)
    rated = ratings()
    assert problem(ana.act("bots", bot="novice")) == (409, "closed")
    ana.enter(ana.act("rematch")), ben.enter(ben.act("rematch"))
    ok(ana.act("start")), ben.leave()
    assert ratings() == rated


def test_leaving_is_a_loss_and_the_finishing_snapshot_has_the_change(ana, ben):
    gain, loss = column(beat(ana, ben), "rating_change")
    assert gain > 0 > loss
    assert ratings() == {"Ana": 1500 + gain, "Ben": 1500 + loss}


def test_a_tie_between_equals_changes_nothing_but_counts(ana, ben, course):
    ana.quick(), ben.quick()
    while True:
        line = played_out(Match.objects.get().hole.deal)
        match = play_hole({ana: line, ben: line})
        if match["status"] == "finished":
            break
        course.move_to(match["next_hole_at"])
        run_clocks()
    assert (column(match, "place"), column(match, "rating_change")) == ([1, 1], [0, 0])
    assert [row["played"] for row in ok(ana.get("/leaderboards/match"))["results"]] == [1, 1]


def test_beating_a_provisional_player_earns_little():
    def gain(rival):
        return after_match([SETTLED, rival], [1, 2], 0)[0].mu - SETTLED.mu

    assert 0 < gain(Skill()) < gain(SETTLED) / 4
    assert gain(SETTLED._replace(mu=1300)) < gain(SETTLED) < gain(SETTLED._replace(mu=1700))


def test_beating_one_rival_over_and_over_earns_little_until_a_week_has_passed(ana, ben, course):
    gains = [ana.seat(beat(ana, ben))["rating_change"] for _ in range(12)]
    assert sum(gains) <= 2 * gains[0] + 1
    assert gains[-1] == 0
    course.shift(7 * 24 * 60 * 60)
    assert ana.seat(beat(ana, ben))["rating_change"] > gains[0]


def test_the_board_marks_a_rating_as_provisional_for_ten_matches(ana, ben, stranger):
    for _ in range(9):
        beat(ana, ben)
    top = ok(stranger.get("/leaderboards/match"))["results"][0]
    assert (top["player"]["username"], top["played"], top["provisional"]) == ("Ana", 9, True)
    beat(ana, ben)
    assert ok(ana.get("/leaderboards/match"))["me"]["provisional"] is False


def test_the_board_pages_shares_ranks_and_finds_you(ana, stranger):
    for value in (1700, 1610, 1610, 1600, 1500, 1400):
        rate(PlayerFactory(), value)
    rate(ana.player, 1550), rate(cheat := PlayerFactory(), 2000)
    set_banned(cheat, True)

    page, rows = {"next": "/leaderboards/match?limit=2"}, []
    while page["next"]:
        page = ok(stranger.get(page["next"]))
        rows += page["results"]
    assert [row["rank"] for row in rows] == [1, 2, 2, 4, 5, 6, 7]
    assert len({row["player"]["id"] for row in rows}) == page["players"] == 7
    assert page["distribution"][1] == {"score": 1600, "players": 3}

    around = ok(ana.get("/leaderboards/match", around="me", limit=3))
    assert (around["results"], around["me"]) == (rows[3:6], rows[4])
    club = ana.start("/clubs", name="Links")
    (only,) = ok(ana.get("/leaderboards/match", club=club["id"]))["results"]
    assert (only["rank"], only["score"]) == (1, 1550)
    assert problem(stranger.get("/leaderboards/match", around="me")) == (401, "unauthenticated")
    assert problem(ana.get("/leaderboards/match", period="today")) == (400, "invalid")


def test_a_wide_board_is_ranked_from_its_bands(ana, monkeypatch):
    monkeypatch.setattr("leaderboards.boards.FEW_TOTALS", 0)
    for value in (1650, 1649, 1601, 1601, 1599):
        rate(PlayerFactory(), value)
    rate(ana.player, 1600)
    board = ok(ana.get("/leaderboards/match"))
    assert [row["rank"] for row in board["results"]] == [1, 2, 3, 3, 5, 6]
    bars = [(bar["score"], bar["players"]) for bar in board["distribution"]]
    assert bars == [(1650, 1), (1600, 4), (1550, 1)]
    assert ok(ana.get("/me/stats"))["rating"]["rank"] == 5


def test_bans_voids_and_deletions_move_the_ranks_at_once(ana, ben, cat):
    def standing():
        assert [*counts.differences(rebuild=False), *audit.differences()] == []
        rank = ok(ben.get("/me/stats"))["rating"]["rank"]
        return rank, ok(ben.get("/leaderboards/match"))["players"]

    first = beat(ana, cat)["id"]
    beat(ana, ben), beat(cat, ben)
    before = ratings()
    assert standing() == (3, 3)
    set_banned(ana.player, True)
    moderation.set_voided(first, True)
    assert standing() == (2, 2)
    moderation.set_voided(first, False)
    set_banned(ana.player, False)
    assert (standing(), ratings()) == ((3, 3), before)
    assert ok(ana.get("/me/export"))["entries"] == []
    delete_account(cat.player)
    assert standing() == (2, 2)


@pytest.mark.exhaustive
@pytest.mark.parametrize("at_once", [50, 1])
def test_voiding_gives_the_ratings_of_a_world_without_that_match(course, monkeypatch, at_once):
    monkeypatch.setattr(moderation, "REPLAYED_AT_ONCE", at_once)
    results = ["AB", "BC", "AB", "CD", "DA", "BA"]

    def play(world, results):
        golfers = {letter: Golfer(f"{world}_{letter}") for letter in "ABCD"}
        return [beat(golfers[winner], golfers[loser])["id"] for winner, loser in results]

    def skills(world):
        rows = RatingChange.objects.filter(player__username__startswith=world).order_by("pk")
        return {row.player.username[-1]: (row.mu, row.sigma, row.played) for row in rows}

    first, *_ = play("real", results)
    play("other", results[1:])
    before, board = skills("real"), ratings()
    moderation.set_voided(first, True)
    replay_ratings()
    assert skills("real") == skills("other") != before
    assert all(ratings()[f"real_{letter}"] == ratings()[f"other_{letter}"] for letter in "ABCD")
    moderation.set_voided(first, False)
    replay_ratings()
    assert (skills("real"), ratings(), ledger.replay_stale(1)) == (before, board, 0)


def test_voiding_a_players_only_match_takes_them_off_the_board(ana, ben):
    moderation.set_voided(beat(ana, ben)["id"], True)
    assert ratings() == {}
    assert (ana.look()["voided"], column(ana.look(), "rating_change")) == (True, [0, 0])
