"""The list of players, and a player's page."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest

from accounts.models import Player
from accounts.names import name_key, name_shape
from api.fields import read_id
from golf.modes import MODES
from profiles.record.statistics import statistics_of
from staff.attempts.cells import summary_of
from staff.history import FORMER_STAFF
from staff.kit.cells import EMPTY, badges, link, list_link, local_time, separated
from staff.kit.lists import StatusFilter
from staff.kit.pages import PageAdmin
from staff.kit.table import score_text
from staff.players import actions, rights
from staff.puzzles import success_in
from staff.reports import reports_for

MAX_MATCHES = 50
RECENT_GAMES = 10
LISTS = {
    "golf_game": "Games",
    "golf_round": "Rounds",
    "matches_match": "Matches",
    "leaderboards_entry": "Entries",
}


class BannedOrStaff(StatusFilter):
    conditions = {"banned": Q(banned=True), "staff": Q(is_staff=True)}


@admin.register(Player)
class PlayerAdmin(PageAdmin[Player]):
    list_display = ["name", "account", "joined"]
    list_filter = [BannedOrStaff]
    ordering = ["-joined_at"]
    search_help_text = f"The start of a name, for its first {MAX_MATCHES} matches, or an id."
    page_template = "staff/players/player.html"
    list_actions = [rights.AddStaff]
    page_actions = [
        actions.Rename,
        actions.ResetPassword,
        rights.ChangeRights,
        actions.Ban,
        actions.Unban,
        actions.Delete,
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).exclude(pk=FORMER_STAFF)

    def search(self, rows: QuerySet[Player], text: str) -> QuerySet[Player]:
        if pk := read_id(text):
            return rows.filter(pk=pk)
        # Read the index from this text onwards, because SQLite scans the table for LIKE.
        start = name_key(text)
        onwards = Player.objects.filter(name_key__gte=start).order_by("name_key")[:MAX_MATCHES]
        keys = [key for key in onwards.values_list("name_key", flat=True) if key.startswith(start)]
        # A name seen on a board may be spelt with letters that only look like those typed.
        found = rows.filter(Q(name_key__in=keys) | Q(name_shape=name_shape(text)))
        # Lower() stops PostgreSQL from scanning the whole name index to order these few rows.
        return found.order_by(Lower("name_key"))

    def name(self, player: Player) -> str:
        return player.username

    def account(self, player: Player) -> str:
        kind = "superuser" if player.is_superuser else "staff" if player.is_staff else "registered"
        return badges("guest" if player.guest else kind, banned=player.banned)

    def joined(self, player: Player) -> str:
        return local_time(player.joined_at)

    def page_context(self, staff: Player, target: Player) -> dict[str, Any]:
        statistics = statistics_of(target)
        facts = {
            "Joined": local_time(target.joined_at),
            "Streak": f"{statistics['streak'].current}, best {statistics['streak'].best}",
            "Language": target.language or "en",
            "Devices": str(target.tokens.count()),
            "Puzzles": success_in(target.drills.all()),
            "Reminders": str(target.reminders.count()),
        }
        if actions.ResetPassword(staff, target).permitted():
            facts["Email"] = target.email or EMPTY
        if target.is_staff:
            facts["Groups"] = separated(target.groups.order_by("name"))
        if staff.has_perm("leaderboards.view_club"):
            memberships = target.memberships.select_related("club")
            facts["Clubs"] = separated(link(membership.club) for membership in memberships)
        facts["See their"] = separated(
            list_link(model, text, q=target.pk)
            for model, text in LISTS.items()
            if staff.has_perm(model.replace("_", ".view_"))
        )
        if reports_for(staff).filter(player=target).exists():
            facts["Reports"] = list_link("community_report", "See them", q=target.pk)
        facts["Id"] = str(target.pk)
        games = target.games.select_related("hole").order_by("-started_at")[:RECENT_GAMES]
        return {
            "badges": self.account(target),
            "facts": facts,
            "games": [summary_of(game) for game in games],
            "modes": [
                totals | {"mode": mode, "best": score_text(MODES[mode], totals["best"])}
                for mode, totals in statistics["modes"].items()
                if totals["played"]
            ],
        }
