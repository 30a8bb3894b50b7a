"""Everything that staff have done, which nobody can edit or erase."""

from typing import Any
from uuid import UUID

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html

from accounts.models import Player
from staff.kit.cells import moment
from staff.kit.lists import UncountedAdmin

#: Holds the history of deleted accounts. Its name breaks the name rules, so nobody has it.
FORMER_STAFF = UUID(int=0)


@receiver(pre_delete, sender=Player)
def keep_history(instance: Player, **kwargs: Any) -> None:
    """Django deletes a user's history with them, so staff could wipe theirs by `DELETE /me`."""
    deeds = LogEntry.objects.filter(user=instance)
    if not deeds.exists():
        return
    heir, _ = Player.objects.get_or_create(
        pk=FORMER_STAFF,
        defaults={"username": "(former staff)", "password": make_password(None), "banned": True},
    )
    signature = Value(f" (By {instance.username}.)")
    deeds.update(
        user=heir, change_message=Concat("change_message", signature, output_field=TextField())
    )


@admin.register(LogEntry)
class HistoryAdmin(UncountedAdmin[LogEntry]):
    list_display = ["when", "who", "on", "what"]
    list_display_links = None
    list_select_related = ["user", "content_type"]
    ordering = ["-id"]
    search_help_text = "Part of a name, a date or a note."

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "History"})

    def search(self, rows: QuerySet[LogEntry], text: str) -> QuerySet[LogEntry]:
        text = text[:200]  # SQLite refuses a very long pattern.
        return rows.filter(
            Q(change_message__icontains=text)
            | Q(object_repr__icontains=text)
            | Q(user__username__icontains=text)
        )

    def when(self, deed: LogEntry) -> str:
        return moment(deed.action_time)

    def who(self, deed: LogEntry) -> str:
        return deed.user.username

    def on(self, deed: LogEntry) -> str:
        if deed.is_deletion() or not (url := deed.get_admin_url()):
            return deed.object_repr
        return format_html('<a href="{}">{}</a>', url, deed.object_repr)

    def what(self, deed: LogEntry) -> str:
        return deed.change_message
