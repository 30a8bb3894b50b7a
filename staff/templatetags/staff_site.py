"""The admin's navigation and its front page."""

from typing import Any, NamedTuple

from django import template
from django.conf import settings

from daily import schedule
from golf.calendar import DAY
from leaderboards.models import Suspicion
from notifications.models import Hold
from staff.charts import Charts
from staff.history import author_of, history_for
from staff.holes.calendar import days_from
from staff.reports import reports_for

register = template.Library()
register.filter(author_of)

SECTIONS = {
    "Hole": ("Holes", "The calendar of daily and Medal deals."),
    "Entry": ("Boards", "Who ranks where, and with which game."),
    "Game": ("Games", "Step through a game, read its review, void its score."),
    "Round": ("Rounds", "Scorecards of nine holes."),
    "Match": ("Matches", "Who played whom, and what it did to their ratings."),
    "Player": ("Players", "Names, bans, passwords and staff."),
    "Report": ("Reports", "Names and cheats that players have reported."),
    "Suspicion": ("Suspects", "Players who play Medals and matches as the hint engine does."),
    "Club": ("Clubs", "Members, names and invite codes."),
    "Webhook": ("Webhooks", "Where clubs have their news posted."),
    "Message": ("Outbox", "Mail, pushes and webhook messages: sent, waiting or failed."),
    "SiteSettings": ("Site", "Its name, announcement, privacy page and sign-up."),
    "Group": ("Groups", "What each kind of staff may do."),
    "LogEntry": ("History", "Every change, and who made it."),
}
RECENT_CHANGES = 8
MOST_COUNTED = 100


class Section(NamedTuple):
    name: str
    purpose: str
    url: str


@register.simple_tag
def sections(apps: list[dict[str, Any]]) -> list[Section]:
    """What this member of staff may open, by job and not by app."""
    urls = {model["object_name"]: model["admin_url"] for app in apps for model in app["models"]}
    return [Section(*words, urls[model]) for model, words in SECTIONS.items() if model in urls]


@register.inclusion_tag("staff/home/overview.html", takes_context=True)
def overview(context: template.Context) -> dict[str, Any]:
    staff = context["user"]
    log_entries = history_for(staff)
    if not staff.has_perm("admin.view_logentry"):
        log_entries = log_entries.filter(user=staff)
    sees_players = staff.has_perm("accounts.view_player")
    sees_suspects = sees_players and staff.has_perm("golf.view_game")
    reports = reports_for(staff).filter(closed_at=None)[:MOST_COUNTED]
    suspects = Suspicion.objects.filter(Suspicion.WAITING).exclude(player=staff)[:MOST_COUNTED]
    return {
        "charts": sees_players and Charts(of_year=context["request"].GET.get("span") == "year"),
        "reports": reports.count() if sees_players else 0,
        "suspects": suspects.count() if sees_suspects else 0,
        "most_counted": MOST_COUNTED,
        "outbox_is_held": Hold.objects.exists(),
        "perms": context["perms"],
        "sections": sections(context["available_apps"]),
        "zone": settings.GOLF_TIME_ZONE,
        "days": days_from(schedule.today() - DAY, 4, staff),
        "days_ahead": schedule.days_dealt_ahead(),
        "days_wanted": settings.GOLF_DAYS_AHEAD,
        "log_entries": log_entries[:RECENT_CHANGES],
    }
