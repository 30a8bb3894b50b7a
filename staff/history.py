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
from staff.kit.cells import local_time
from staff.kit.lists import UncountedAdmin

#: The account that takes over the log entries of deleted staff. No player can register its name.
FORMER_STAFF = UUID(int=0)


@receiver(pre_delete, sender=Player)
def keep_history(instance: Player, **kwargs: Any) -> None:
    """Django deletes a user's log entries with them, so `DELETE /me` would erase them."""
    log_entries = LogEntry.objects.filter(user=instance)
    if not log_entries.exists():
        return
    placeholder, _ = Player.objects.get_or_create(
        pk=FORMER_STAFF,
        defaults={"username": "(former staff)", "password": make_password(None), "banned": True},
    )
    signature = Value(f" (By {instance.username}.)")
    log_entries.update(
        user=placeholder,
        change_message=Concat("change_message", signature, output_field=TextField()),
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

    def when(self, log_entry: LogEntry) -> str:
        return local_time(log_entry.action_time)

    def who(self, log_entry: LogEntry) -> str:
        return log_entry.user.username

    def on(self, log_entry: LogEntry) -> str:
        if log_entry.is_deletion() or not (url := log_entry.get_admin_url()):
            return log_entry.object_repr
        return format_html('<a href="{}">{}</a>', url, log_entry.object_repr)

    def what(self, log_entry: LogEntry) -> str:
        return log_entry.change_message
