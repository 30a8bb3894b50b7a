"""The calendar, and a hole's page."""

from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.models import Player
from daily import curating, schedule
from daily.models import Hole
from golf import engine
from golf.calendar import read_date
from leaderboards.models import ScoreCount
from staff.holes import actions, calendar
from staff.holes.candidates import Choose
from staff.holes.visibility import VisibleHole
from staff.kit.actions import Action
from staff.kit.cells import badges, list_link, local_time
from staff.kit.pages import PageAdmin, staff_of

HIDDEN = "Hidden until the hole opens"


@admin.register(Hole)
class HoleAdmin(PageAdmin[Hole]):
    page_template = "staff/holes/hole.html"
    list_actions = [actions.DealRange, actions.Paste]
    page_actions = [
        actions.Redeal,
        Choose,
        actions.Swap,
        actions.Entitle,
        actions.Delete,
        actions.Void,
        actions.Restore,
    ]
    search_fields = []

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        self.require_view(request)
        if request.method not in ("GET", "HEAD"):
            raise PermissionDenied
        day = read_date(asked := request.GET.get("day", ""))
        if day is None or not 2000 <= day.year < 3000:
            if asked:
                messages.warning(request, "That is not a date in this millennium. Here is today.")
            day = schedule.today()
        return self.render(
            request,
            "staff/holes/calendar.html",
            title="Holes",
            buttons=self.list_buttons(request),
            day=day,
            earlier=day - calendar.SPAN,
            later=day + calendar.SPAN,
            weeks=calendar.weeks_around(day, staff_of(request)),
            days_ahead=schedule.days_dealt_ahead(),
            days_wanted=settings.GOLF_DAYS_AHEAD,
        )

    def page_buttons(self, staff: Player, target: Hole) -> list[tuple[Action, str]]:
        buttons, paste = super().page_buttons(staff, target), actions.Paste(staff)
        if paste.permitted() and staff.has_perm(actions.CHANGE) and not curating.is_frozen(target):
            query = urlencode({"mode": target.mode, "date": target.date, "replace": "on"})
            buttons.insert(0, (paste, f"{self.url(paste.slug)}?{query}"))
        return buttons

    def page_context(self, staff: Player, target: Hole) -> dict[str, Any]:
        shown = VisibleHole(target, staff)
        facts = {
            "Number": str(target.number),
            "Opens": local_time(target.opens_at),
            "Last start": local_time(target.closes_at),
            "Last score": local_time(target.final_at),
            "Best score": shown.best_score or HIDDEN,
            "Difficulty": badges(target.rating),
            "Title": target.title or "None",
        }
        if shown.in_full and not target.mode_info.own_orders:
            strokes = engine.difficulty(target.deal, target.mode_info.rules).strokes.items()
            facts["Scripted players"] = ", ".join(f"{name} {score}" for name, score in strokes)
        # The counts are read directly, because `Board` shows nothing of a voided hole.
        counts = ScoreCount.objects.filter(board=target.board, players__gt=0)
        distribution = _distribution(counts)
        if target.has_opened:
            entrants = f"{sum(players for _, players, _ in distribution):,}"
            facts["Entrants"] = list_link("leaderboards_entry", entrants, board=target.board)
        return {
            "badges": badges(shown.state, voided=target.voided),
            "facts": facts,
            "shown": shown,
            "distribution": distribution,
        }


def _distribution(counts: QuerySet[ScoreCount]) -> list[tuple[int, int, int]]:
    """Strokes, players and a bar's height in percent, for each score from best to worst."""
    players = dict(counts.values_list("sort_key", "players"))
    if not players:
        return []
    most, scores = max(players.values()), range(min(players), max(players) + 1)
    return [(score, players.get(score, 0), 100 * players.get(score, 0) // most) for score in scores]
