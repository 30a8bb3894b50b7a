"""What staff can see of a match, and voiding one."""

from golf.models import Analysis, Game, Handicap
from matches.models import Match
from tests.matches.players import Golfer, beat, begin, play_hole, ratings
from tests.staff.desk import Desk, history, url_of
from tests.support.api import ok
from tests.support.deals import CLEAR, DEAL, LINES, WORST

LIST = "/admin/matches/match/"


def test_staff_find_a_match_and_read_its_scorecard(ana, ben, cat):
    cat.create()
    begin(ana, ben, bots=["novice"])
    card = play_hole({ana: CLEAR, ben: LINES[WORST]})
    desk = Desk.holding("matches.view_match", "golf.view_game")
    (match,) = desk.rows(LIST, q="Ben")
    assert desk.rows(LIST, q=card["id"][:8]) == [match]
    page = desk.read(url_of(match))
    assert "Novice (bot)" in page
    assert f"/admin/golf/game/{card['game']['id']}/" in page
    assert desk.forbidden(url_of(match, "void"))
    assert Desk.holding("golf.view_game").forbidden(LIST)


def test_a_live_deal_needs_the_right_to_see_future_ones(ana, ben):
    begin(ana, ben)
    url = url_of(Match.objects.get())
    assert 'class="stock"' not in Desk.holding("matches.view_match").read(url)
    dealer = Desk.holding("matches.view_match", "daily.view_future_hole")
    assert 'class="stock"' in dealer.read(url)
    assert [card.code for card in dealer.client.get(url).context["table"].stock] == [*DEAL.stock]


def test_no_right_shows_a_live_deal_to_someone_who_is_or_was_in_the_match(ana, ben):
    operator = Golfer("Operator", operator=True)
    begin(ana, ben, operator)
    desk, url = Desk(operator.player), url_of(Match.objects.get())
    assert operator.player.has_perm("daily.view_future_hole")
    playing = desk.read(url)
    operator.leave()
    for page in (playing, desk.read(url)):
        assert 'class="stock"' not in page
        assert "You are in this match" in page
    for game in Game.objects.all():
        assert "This deal is secret" in desk.read(url_of(game))


def test_voiding_a_match_takes_it_out_of_the_ratings_until_it_is_restored(ana, ben):
    ana.quick(), ben.quick()
    match, desk = Match.objects.get(), Desk.holding("matches.view_match", "matches.void_match")
    assert "Only a finished match" in desk.refused(url_of(match, "void"))
    ben.leave()
    before = ratings()
    desk.do(url_of(match, "void"))
    assert ratings() == {} != before
    desk.do(url_of(match, "restore"))
    assert ratings() == before
    assert [line for _, line in history()] == [f"Voided {match}.", f"Restored {match}."]


def test_a_voided_match_counts_in_no_handicap_until_it_is_restored(
    ana, ben, django_capture_on_commit_callbacks
):
    begin(ana, ben)
    play_hole({ana: CLEAR, ben: LINES[WORST]})
    Analysis.objects.update(given_away=3)
    match, desk = Match.objects.get(), Desk.holding("matches.view_match", "matches.void_match")
    for action, value, stored in (("void", None, []), ("restore", 3, [3, 3])) * 2:
        with django_capture_on_commit_callbacks(execute=True):
            desk.do(url_of(match, action))
        assert ok(ana.get("/me/stats"))["handicap"]["value"] == value
        assert list(Handicap.objects.values_list("value", flat=True)) == stored


def test_staff_cannot_void_their_own_match(ana):
    operator = Golfer("Operator", operator=True)
    beat(ana, operator)
    assert "your own" in Desk(operator.player).refused(url_of(Match.objects.get(), "void"))


def test_staff_remove_a_name_and_cancel_a_match_that_has_not_started(ana):
    ana.create(name="Rude", bots=["novice"] * 9)
    match, desk = Match.objects.get(), Desk.holding("matches.view_match", "matches.void_match")
    assert all(text in desk.read(LIST) for text in ("Rude", "6 more"))
    desk.do(url_of(match, "remove-name"))
    desk.do(url_of(match, "cancel"))
    assert (ana.look()["name"], ana.look()["status"]) == (None, "cancelled")
    assert "not started" in desk.refused(url_of(match, "cancel"))
