import re
from datetime import date

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.test import Client

from accounts.models import Player
from daily.models import Hole
from golf.models import Game, Round
from leaderboards.models import Club
from matches.models import Match
from staff.groups import EVERY_RIGHT, USUAL_GROUPS
from tests.factories import PASSWORD, HoleFactory, PlayerFactory
from tests.staff.desk import Desk, history, url_of
from tests.support.api import Api, ok
from tests.support.deals import CLEAR
from tests.support.puzzles import stock_puzzle

NEW = {"password": "sand-wedge-44", "again": "sand-wedge-44"}
ADD_STAFF, GROUPS = "/admin/accounts/player/add/", "/admin/auth/group/"


@pytest.fixture
def guarded(hole, api):
    """Each permission, and the pages that need it."""
    api.play(CLEAR)
    ok(api.post("/clubs", name="Owls"))
    match = Match.objects.get(pk=ok(api.post("/matches"))["id"])
    player, game, club = api.player, Game.objects.get(), Club.objects.get()
    round_ = Round.objects.create(player=player, mode="round_standard")
    webhook = club.webhooks.create(url="https://chat.example/", format="slack")
    plan = {"name": "Cup", "format": "knockout", "first_day": "2027-01-06"}
    cup = club.competitions.get(pk=ok(api.post(f"/clubs/{club.pk}/competitions", **plan))["id"])
    coming, paste = HoleFactory(date=date(2027, 1, 6)), "/admin/daily/hole/paste/"

    def on(target, *slugs):
        return [url_of(target, slug) for slug in slugs]

    return {
        "daily.view_hole": ["/admin/daily/hole/", *on(hole, "change", "history", "void")],
        "daily.view_future_hole": [paste, *on(coming, "choose")],
        "daily.add_hole": ["/admin/daily/hole/deal/", paste],
        "daily.change_hole": on(coming, "redeal", "choose", "swap", "title"),
        "daily.delete_hole": on(coming, "delete"),
        "daily.void_hole": on(hole, "void", "restore"),
        "training.view_puzzle": ["/admin/training/puzzle/", *on(stock_puzzle(), "change")],
        "leaderboards.view_entry": ["/admin/leaderboards/entry/"],
        "golf.view_game": ["/admin/golf/game/", *on(game, "change", "history")],
        "golf.view_round": ["/admin/golf/round/", *on(round_, "change")],
        "golf.void_game": [*on(game, "void", "restore"), "/admin/golf/game/selected/void/"],
        "golf.void_round": on(round_, "void", "restore"),
        "matches.view_match": ["/admin/matches/match/", *on(match, "change")],
        "matches.void_match": on(match, "void", "restore"),
        "accounts.view_player": ["/admin/accounts/player/", *on(player, "change", "ban")],
        "accounts.change_player": on(player, "rename"),
        "accounts.ban_player": [
            *on(player, "ban", "unban"),
            "/admin/accounts/player/selected/ban/",
        ],
        "accounts.reset_password": on(player, "password"),
        "accounts.delete_player": on(player, "delete"),
        "leaderboards.view_club": ["/admin/leaderboards/club/", *on(club, "change")],
        "leaderboards.change_club": on(club, "rename", "renew", "remove"),
        "leaderboards.delete_club": on(club, "delete"),
        "competitions.view_competition": ["/admin/competitions/competition/", *on(cup, "change")],
        "competitions.change_competition": on(cup, "reword", "disqualify", "cancel"),
        "notifications.view_webhook": ["/admin/notifications/webhook/", *on(webhook, "change")],
        "notifications.delete_webhook": on(webhook, "delete"),
        "notifications.view_message": ["/admin/notifications/message/"],
        "community.change_sitesettings": [
            f"/admin/community/sitesettings/{form}" for form in ("", "name/", "sign-up/", "terms/")
        ],
        "admin.view_logentry": ["/admin/admin/logentry/"],
    }


@pytest.mark.exhaustive
def test_each_permission_guards_its_pages(all_but, guarded):
    assert guarded.keys() == EVERY_RIGHT
    holder = all_but()
    for right, urls in guarded.items():
        # As everywhere in Django, the right to change a thing includes seeing it.
        lacking = all_but(right, right.replace(".view_", ".change_"))
        for url in urls:
            assert lacking.forbidden(url), (right, url)
            assert holder.client.get(url, follow=True).status_code == 200, url
    assert history() == []


def test_strangers_and_players_are_sent_to_sign_in(api, guarded):
    for client in (Client(), Desk(api.player).client):
        for url in (url for urls in guarded.values() for url in urls):
            assert client.post(url).url.startswith("/admin/login/")


def test_an_action_needs_the_forms_csrf_token(boss, api):
    client = Client(enforce_csrf_checks=True)
    client.force_login(boss.player)
    assert client.post(url_of(api.player, "ban")).status_code == 403


@pytest.mark.exhaustive
@pytest.mark.parametrize("rights", ["is_staff", "is_superuser", "group", "own"])
def test_every_permission_there_is_gives_no_hold_over_staff_or_rights(db, rights):
    moderator = Desk.holding()
    moderator.player.user_permissions.set(Permission.objects.all())
    group = Group.objects.create(name="Dealers")
    target = PlayerFactory(email="s@example.com", **{rights: True} if "is_" in rights else {})
    if rights == "group":
        target.groups.add(group)
    elif rights == "own":
        target = moderator.player
    grab = NEW | {"username": "mine", "is_staff": "on", "is_superuser": "on", "groups": group.pk}
    for slug in ("password", "rename", "ban", "unban", "delete", "rights"):
        assert moderator.forbidden(url_of(target, slug), **grab), slug
    others = [ADD_STAFF, url_of(PlayerFactory(), "rights"), GROUPS, f"{GROUPS}add/", url_of(group)]
    for url in [*others, url_of(group, "delete")]:
        assert moderator.forbidden(url, **grab), url
    assert moderator.send(url_of(target), **grab).status_code == 403
    assert "s@example.com" not in moderator.read(url_of(target))


def test_a_superuser_cannot_lock_themselves_out(boss):
    for slug in ("ban", "delete", "rights"):
        assert "your own account" in boss.refused(url_of(boss.player, slug))


@pytest.mark.parametrize("name", USUAL_GROUPS)
def test_a_superuser_makes_a_usual_group_and_staff_to_put_in_it(boss, name):
    query = boss.client.get(GROUPS).context["suggested"][name]
    offered = boss.client.get(f"{GROUPS}add/?{query}").context["adminform"].form.initial
    boss.do(f"{GROUPS}add/", **offered)
    assert "is taken" in boss.refused(ADD_STAFF, username=boss.player.username.upper(), **NEW)
    boss.do(ADD_STAFF, username="Marshal", groups=Group.objects.get().pk, **NEW)

    client = Client()
    response = client.post(
        "/admin/login/?next=/admin/", {"username": "marshal", **NEW}, follow=True
    )
    assert "Clubhouse" in response.text
    assert Player.objects.get(username="Marshal").get_all_permissions() == USUAL_GROUPS[name]
    assert history()[0][1].startswith(f"Added the group {name}. Gave ")
    assert history()[1] == (boss.player, f"Made Marshal staff. Groups: {name}.")


def test_the_history_says_which_permissions_a_group_gained_and_lost(boss):
    group = Group.objects.create(name="Marshals")
    group.permissions.add(Permission.objects.get(codename="view_player"))
    boss.do(
        url_of(group), name="Marshals", permissions=Permission.objects.get(codename="view_game").pk
    )
    boss.do(url_of(group, "delete"), post="yes")
    assert [summary for _, summary in history()] == [
        "Changed the group Marshals. Gave view_game. Took view_player.",
        "Deleted the group Marshals.",
    ]


def test_a_player_is_promoted_and_demoted(boss, api):
    url, group, desk = (
        url_of(api.player, "rights"),
        Group.objects.create(name="G"),
        Desk(api.player),
    )
    assert "only staff can have rights" in boss.refused(url, groups=group.pk)
    boss.do(url, is_staff="on", is_superuser="on", groups=group.pk)
    assert "Groups" in desk.read(GROUPS)
    boss.do(url, is_superuser="on", groups=group.pk)
    assert desk.client.get("/admin/").status_code == 302
    assert Player.objects.filter(pk=api.player.pk, is_superuser=False, groups=None).exists()
    assert "no password" in boss.refused(url_of(PlayerFactory(as_guest=True), "rights"))


def test_staff_who_change_their_own_password_lose_their_tokens_but_not_their_session(boss):
    device = Api(boss.player)
    new = dict.fromkeys(("new_password1", "new_password2"), NEW["password"])
    assert "was changed" in boss.send("/admin/password_change/", old_password=PASSWORD, **new).text
    assert device.get("/me").status_code == 401
    ok(Api().post("/tokens", username=boss.player.username, password=NEW["password"]))
    assert history() == [(boss.player, "Changed their own password.")]


@pytest.mark.exhaustive
@pytest.mark.parametrize("right", ["golf.view_game", "leaderboards.view_entry", *USUAL_GROUPS])
def test_no_link_leads_to_a_page_that_its_reader_may_not_open(boss, guarded, right):
    for target, slug in [(Club.objects.get(), "renew"), (Hole.objects.latest("date"), "redeal")]:
        boss.do(url_of(target, slug))
    desk = Desk.holding("admin.view_logentry", *USUAL_GROUPS.get(right, [right]))
    seen, waiting = set(), ["/admin/"]
    while waiting:
        for url in re.findall(r'href="(/admin/[^"]*)"', desk.read(waiting.pop())):
            if (path := url.partition("?")[0]) not in seen:
                seen.add(path)
                waiting.append(url)
    assert "/admin/admin/logentry/" in seen


def test_a_forbidden_page_says_why_and_keeps_the_navigation(db):
    response = Desk.holding("golf.view_game").client.get("/admin/accounts/player/")
    assert response.status_code == 403
    assert "needs a permission" in response.text
    assert "/admin/golf/game/" in response.text


def test_the_front_page_offers_only_what_is_permitted(db):
    page = Desk.holding("golf.view_game").read("/admin/")
    offered = {
        model._meta.model_name
        for model in admin.site._registry
        if f"/admin/{model._meta.app_label}/{model._meta.model_name}/" in page
    }
    assert offered == {"game"}
    assert "no permissions yet" in Desk.holding().read("/admin/")
