"""The moderators' queue of players' reports. It needs no permission beyond those for players."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator

from accounts.models import Player
from community import reports
from community.models import Report
from staff.kit.actions import FormData, ObjectAction
from staff.kit.cells import badges, link, list_link, local_time
from staff.kit.lists import find_player
from staff.kit.pages import PageAdmin, staff_of

MAX_SHOWN = 20


def reports_for(staff: Player) -> QuerySet[Report]:
    """Staff do not see reports about themselves, so they cannot close one or see its sender."""
    return Report.objects.exclude(player=staff).select_related("player", "reporter")


class Close(ObjectAction[Report]):
    slug, label, permissions = "close", "Close", ("accounts.ban_player",)
    allows_bulk = True

    def obstacle(self) -> str | None:
        return "That report is closed already." if self.target.closed_at else None

    def explanation(self) -> str:
        return "The report leaves the queue. Nothing happens to the player, and nobody is told."

    def perform(self, data: FormData) -> str:
        reports.close(Report.objects.filter(pk=self.target.pk))
        return f"Closed a {self.target}."


class OpenOrClosed(admin.SimpleListFilter):
    """Shows the open reports unless asked for others. A search looks at them all."""

    title = "status"
    parameter_name = "only"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("closed", "Closed")]

    def choices(self, changelist: Any) -> Any:
        unfiltered, closed = super().choices(changelist)
        return [unfiltered | {"display": "Open"}, closed]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        if self.value() == "closed":
            return queryset.exclude(closed_at=None)
        return queryset if request.GET.get("q", "").strip() else queryset.filter(closed_at=None)


@admin.register(Report)
class ReportAdmin(PageAdmin[Report]):
    list_display = ["report", "about", "says", "sent_by", "sent", "state"]
    list_filter = [OpenOrClosed]
    ordering = ["-created_at"]
    search_help_text = "The whole name or the id of a reported player."
    page_template = "staff/reports/report.html"
    page_actions = [Close]

    def has_view_permission(self, request: HttpRequest, obj: Report | None = None) -> bool:
        return request.user.has_perm("accounts.view_player")

    has_module_permission = has_view_permission

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return reports_for(staff_of(request))

    def search(self, rows: QuerySet[Report], text: str) -> QuerySet[Report]:
        return rows.filter(player=player) if (player := find_player(text)) else rows.none()

    def report(self, report: Report) -> str:
        return report.get_reason_display()

    def about(self, report: Report) -> str:
        return link(report.player)

    def says(self, report: Report) -> str:
        return Truncator(report.note).chars(80)

    def sent_by(self, report: Report) -> str:
        return link(report.reporter)

    def sent(self, report: Report) -> str:
        return local_time(report.created_at)

    def state(self, report: Report) -> str:
        return badges("closed" if report.closed_at else "waiting")

    def page_context(self, staff: Player, target: Report) -> dict[str, Any]:
        facts = {
            "Player": link(target.player),
            "Their name then": target.reported_name,
            "Sent by": link(target.reporter),
            "Sent": local_time(target.created_at),
            "Closed": local_time(target.closed_at),
            "See their": list_link("golf_game", "Games", q=target.player_id),
        }
        others = reports_for(staff).filter(player=target.player).exclude(pk=target.pk)
        rows = [
            [link(each, self.report(each)), self.says(each), self.sent_by(each), self.state(each)]
            for each in others.order_by("-created_at")[:MAX_SHOWN]
        ]
        title = f"{self.report(target)} report on {target.reported_name}"
        return {"title": title, "badges": self.state(target), "facts": facts, "rows": rows}
