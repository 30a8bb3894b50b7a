"""The moderators' queue of players whom the detector has flagged."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts import players
from accounts.models import Player
from golf.engine.detector import THRESHOLD
from golf.models import Game
from golf.modes import MEDAL
from leaderboards import moderation
from leaderboards.models import Suspicion
from staff.kit.actions import FormData, ObjectAction
from staff.kit.cells import badges, link, list_link, local_time
from staff.kit.lists import find_player
from staff.kit.pages import PageAdmin, staff_of
from staff.players.actions import Ban as BanPlayer
from staff.reports import OpenOrClosed
from staff.suspects.detecting import evidence_for


class Ruling(ObjectAction[Suspicion]):
    """Each ruling closes the case. Only later holes can open it again."""

    def obstacle(self) -> str | None:
        return "That case is closed already." if self.target.closed_at else None

    def close(self) -> None:
        players.lock(self.target.player)
        self.target.closed_at, self.target.judged_through = timezone.now(), self.target.last_day
        self.target.save(update_fields=["closed_at", "judged_through"])


class Dismiss(Ruling):
    slug, label, permissions = "dismiss", "Dismiss", ("accounts.ban_player",)
    allows_bulk = True

    def explanation(self) -> str:
        return "Nothing happens to the player, and these holes no longer count against them."

    def perform(self, data: FormData) -> str:
        self.close()
        return f"Dismissed the case of {self.target.player}."


class Void(Ruling):
    slug, label, permissions = "void", "Void", ("golf.void_game",)
    dangerous = True

    def suspicious_games(self) -> QuerySet[Game]:
        holes = evidence_for(self.target)
        games = [hole.game for hole in holes if hole.counts_in(self.target)]
        return Game.objects.filter(pk__in=games, mode=MEDAL.name).select_related("player")

    def explanation(self) -> str:
        return (
            f"The {self.suspicious_games().count()} Medal scores marked suspicious leave the "
            "boards at once, and the case is closed. You can restore each from its game's page. "
            "A match is voided from its own page."
        )

    def perform(self, data: FormData) -> str:
        self.close()
        if games := list(self.suspicious_games()):
            moderation.set_all_voided(games, True)
        for game in games:
            self.record(game, f"Voided {game.player}'s {game}.", data)
        return f"Voided {len(games)} of {self.target.player}'s Medal scores."


class Ban(Ruling):
    slug, label, permissions = "ban", "Ban", ("accounts.ban_player",)
    dangerous = True

    @property
    def ban(self) -> BanPlayer:
        return BanPlayer(self.staff, self.target.player)

    def permitted(self) -> bool:
        return self.ban.permitted()

    def obstacle(self) -> str | None:
        return super().obstacle() or self.ban.why_not()

    def explanation(self) -> str:
        return self.ban.explanation()

    def perform(self, data: FormData) -> str:
        self.close()
        self.ban.run(data)
        return f"Closed the case of {self.target.player} with a ban."


class WaitingOrClosed(OpenOrClosed):
    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() == "closed":
            return queryset.exclude(Suspicion.WAITING)
        return queryset if request.GET.get("q", "").strip() else queryset.filter(Suspicion.WAITING)


@admin.register(Suspicion)
class SuspicionAdmin(PageAdmin[Suspicion]):
    list_display = ["suspect", "evidence", "holes", "flagged", "state"]
    list_filter = [WaitingOrClosed]
    ordering = ["-flagged_at"]
    search_help_text = "A player's whole name or their id."
    page_template = "staff/suspects/suspect.html"
    page_actions = [Dismiss, Void, Ban]

    def has_view_permission(self, request: HttpRequest, obj: Suspicion | None = None) -> bool:
        return request.user.has_perms(["accounts.view_player", "golf.view_game"])

    has_module_permission = has_view_permission

    def get_queryset(self, request: HttpRequest) -> QuerySet[Suspicion]:
        """Staff do not see their own case, so they cannot rule on it."""
        return Suspicion.objects.exclude(player=staff_of(request)).select_related("player")

    def search(self, rows: QuerySet[Suspicion], text: str) -> QuerySet[Suspicion]:
        return rows.filter(player=player) if (player := find_player(text)) else rows.none()

    def suspect(self, suspicion: Suspicion) -> str:
        return suspicion.player.username

    def flagged(self, suspicion: Suspicion) -> str:
        return local_time(suspicion.flagged_at)

    def state(self, suspicion: Suspicion) -> str:
        banned = suspicion.player.banned
        return badges("closed" if suspicion.closed_at or banned else "waiting", banned=banned)

    def page_context(self, staff: Player, target: Suspicion) -> dict[str, Any]:
        holes = evidence_for(target)
        suspicious = sum(hole.counts_in(target) for hole in holes)
        facts = {
            "Player": link(target.player),
            "Suspicious holes": f"{suspicious} of {len(holes)}",
            "Evidence": f"{target.evidence:g}, where {THRESHOLD} flags a player",
            "Flagged": local_time(target.flagged_at),
            "Closed": local_time(target.closed_at),
            "See their": list_link("golf_game", "Games", q=target.player_id),
        }
        rows = [
            (link(Game(pk=hole.game), hole.date), hole, hole.counts_in(target))
            for hole in reversed(holes)
        ]
        title = f"Does {target.player} run the hint engine?"
        if target.of_peeking:
            title = f"Did {target.player} know the stock?"
        return {"title": title, "badges": self.state(target), "facts": facts, "rows": rows}
