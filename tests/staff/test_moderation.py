import pytest
from django.core.management import call_command

from accounts.models import Player
from golf.coaching import solving
from golf.models import Game, Review, Round
from leaderboards.models import Club, Entry
from tests.factories import PASSWORD, GameFactory, PlayerFactory
from tests.staff.desk import history, ranks, url_of
from tests.support.api import Api, ok, problem
from tests.support.deals import CLEAR, LINES, WORST, line_for

MIDDLING = sorted(LINES)[len(LINES) // 2]
NEW_PASSWORD = "sand-wedge-44"


@pytest.fixture
def ann(hole):
    """First with a clear, and her next best is the worst score. Bob lies between the two."""
    ann = Api(PlayerFactory(username="Ann", email="ann@example.com"))
    ann.play(LINES[WORST])
    Api(PlayerFactory(username="Bob")).play(LINES[MIDDLING])
    ann.clear = Game.objects.get(pk=ann.play(CLEAR)["id"])
    yield ann
    call_command("audit")


AS_PLAYED = [(1, "Ann", 0), (2, "Bob", MIDDLING)]


def test_a_voided_score_gives_way_to_the_next_best_until_it_is_restored(boss, ann):
    assert "next best takes its place" in boss.read(url_of(ann.clear, "void"))
    assert ranks() == AS_PLAYED
    boss.do(url_of(ann.clear, "void"), note="Solver")
    assert ranks() == [(1, "Bob", MIDDLING), (2, "Ann", WORST)]
    assert boss.rows("/admin/golf/game/", only="voided") == [ann.clear]
    assert "voided already" in boss.refused(url_of(ann.clear, "void"))
    boss.do(url_of(ann.clear, "restore"))
    assert ranks() == AS_PLAYED
    assert history()[0] == (boss.player, f"Voided Ann's {ann.clear}. Note: Solver")
    assert "Note: Solver" in boss.read(url_of(ann.clear))


def test_nobody_voids_or_restores_their_own_score(boss, all_but, hole):
    own = Game.objects.get(pk=Api(boss.player).play(CLEAR)["id"])
    for slug in ("void", "restore"):
        assert url_of(own, slug) not in boss.read(url_of(own))
        for url in (url_of(own, slug), f"/admin/golf/game/selected/{slug}/?id={own.pk}"):
            assert "your own account or scores" in boss.refused(url)
        all_but().do(url_of(own, slug))


def test_a_bulk_void_names_each_player_and_score_and_what_it_skips(boss, ann):
    boss.do(url_of(ann.clear, "void"))
    page = boss.read("/admin/golf/game/selected/void/", id=[game.pk for game in Game.objects.all()])
    voided, skipped = page.split("will be skipped")
    assert f"Ann, {WORST} strokes" in voided
    assert f"Bob, {MIDDLING} strokes" in voided
    assert "Ann, 0 strokes</bdi>. That score is voided already." in skipped


def test_a_round_is_voided_as_a_whole(boss, api):
    round_ = api.start("/rounds", mode="round_standard", shuffle="plain")
    for _ in range(9):
        game = api.start(f"/rounds/{round_['id']}/games")
        ok(api.submit(game, line_for(game)))
    round_, first = Round.objects.get(), Game.objects.get(number=1)
    assert url_of(first) in boss.read(url_of(round_))
    assert "on no board" in boss.refused(url_of(first, "void"))
    boss.do(url_of(round_, "void"))
    assert ranks("round_standard") == []
    boss.do(url_of(round_, "restore"))
    assert len(ranks("round_standard")) == 1


def test_a_game_in_progress_cannot_be_voided(boss, hole, api):
    api.start()
    assert "on no board" in boss.refused(url_of(Game.objects.get(), "void"))


def test_a_ban_takes_a_player_off_the_board_until_it_is_lifted(boss, ann):
    boss.do(url_of(ann.player, "ban"))
    assert ranks() == [(1, "Bob", MIDDLING)]
    assert problem(ann.get("/me")) == (403, "forbidden")
    assert boss.rows("/admin/accounts/player/", only="banned") == [ann.player]
    boss.do(url_of(ann.player, "unban"))
    assert ranks() == AS_PLAYED
    ok(ann.get("/me"))


def test_a_bulk_ban_is_confirmed_and_takes_only_the_ticked_rows_that_it_may(all_but, boss, ann):
    moderator = all_but()
    ticked = [ann.player.pk, ann.player.pk, boss.player.pk, moderator.player.pk, "nonsense"]
    asked = moderator.send(
        "/admin/accounts/player/", action="ban", index=0, select_across=1, _selected_action=ticked
    )
    assert "Ban: 1 of the 3 selected" in asked.text
    assert ranks() == AS_PLAYED
    moderator.do(asked.redirect_chain[-1][0])
    assert list(Player.objects.filter(banned=True)) == [ann.player]
    assert history() == [(moderator.player, "Banned Ann.")]


def test_a_replaced_name_shows_at_once_also_for_a_banned_player(boss, ann):
    boss.do(url_of(ann.player, "ban"))
    boss.do(url_of(ann.player, "rename"), username=" Ｚoë ")
    boss.do(url_of(ann.player, "unban"))
    assert ranks()[0] == (1, "Zoë", 0)
    assert history()[1] == (boss.player, "Renamed Ann to Zoë.")
    ok(Api().post("/tokens", username="zoë", password=PASSWORD))


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("BOB", "is taken"),
        ("Вob", "is taken"),
        ("A\u200bnne", "invisible"),
        ("<b>x</b>", "only letters"),
        ("x" * 25, "2 to 24"),
        ("An\0n", "Null characters"),
    ],
)
def test_a_replacement_name_follows_the_name_rules(boss, ann, name, reason):
    assert reason in boss.refused(url_of(ann.player, "rename"), username=name)


@pytest.mark.parametrize(("remove", "email"), [("", "ann@example.com"), ("on", "")])
def test_a_reset_password_signs_the_player_out_everywhere(boss, ann, remove, email):
    url = url_of(ann.player, "password")
    assert "too common" in boss.refused(url, password="password", again="password")
    assert "differ" in boss.refused(url, password=NEW_PASSWORD, again="other")
    ok(ann.get("/me"))
    boss.do(url, password=NEW_PASSWORD, again=NEW_PASSWORD, remove_email=remove)
    assert problem(ann.get("/me")) == (401, "unauthenticated")
    assert Api().post("/tokens", username="Ann", password=PASSWORD).status_code == 401
    ok(Api().post("/tokens", username="Ann", password=NEW_PASSWORD))
    assert Player.objects.get(username="Ann").email == email
    assert NEW_PASSWORD not in history()[0][1]


def test_deleting_a_player_closes_up_the_boards_and_hands_on_their_club(boss, ann, rival):
    club = ok(ann.post("/clubs", name="Owls"))
    ok(rival.post("/clubs/join", invite_code=club["invite_code"]))
    assert "cannot be undone" in boss.read(url_of(ann.player, "delete"))
    boss.do(url_of(ann.player, "delete"))
    assert ranks() == [(1, "Bob", MIDDLING)]
    assert Club.objects.get().owner == rival.player
    assert history() == [(boss.player, "Deleted the account of Ann.")]
    assert "no such player" in boss.send(url_of(ann.player, "ban")).text


def test_entries_and_games_cannot_be_edited_or_deleted(boss, ann):
    entry = Entry.objects.get(player=ann.player, days=None)
    for target, listed in ((entry, "leaderboards/entry"), (ann.clear, "golf/game")):
        for url in (url_of(target), url_of(target, "delete"), f"/admin/{listed}/add/"):
            assert boss.send(url, post="yes", sort_key=-9, score=-9).status_code in (403, 404)
        ticked = {"action": "delete_selected", "_selected_action": target.pk, "post": "yes"}
        boss.send(f"/admin/{listed}/", **ticked)
    assert ranks() == AS_PLAYED


def test_the_boards_list_ranks_as_the_api_does(boss, ann, rival):
    rival.play(CLEAR)
    page = boss.read("/admin/leaderboards/entry/")
    assert [page.count(f">{rank} of 3<") for rank in (1, 2, 3)] == [2, 0, 1]
    assert url_of(ann.clear) in page


def test_a_finished_game_shows_its_review(boss):
    game = GameFactory()
    ok(Api(game.player).submit({"id": game.pk}, LINES[WORST]))
    page, review = boss.read(url_of(game)), Review.objects.get()
    assert f"Move {review.lost_at + 1} gave up the clear" in page
    assert review.best_moves in page
    assert page.count("costly lost") == 1


def test_a_game_can_be_stepped_through_while_the_solver_is_busy(boss, ann, monkeypatch):
    monkeypatch.setattr(solving, "queue", solving.Semaphore(0))
    page = boss.read(url_of(ann.clear))
    assert "The solver is busy" in page
    assert CLEAR in page
    days = {"first": "2027-01-06", "last": "2027-01-06", "modes": "daily"}
    assert "The solver is busy" in boss.refused("/admin/daily/hole/deal/", **days)


@pytest.mark.parametrize("damage", [{"moves": "1111"}, {"deal": "AS"}, {"rules": "house"}])
def test_a_damaged_game_says_so(boss, damage):
    game = GameFactory()
    Game.objects.update(**damage)
    assert "does not replay" in boss.read(url_of(game))
    assert url_of(game) in boss.read("/admin/golf/game/")
