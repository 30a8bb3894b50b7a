"""Everything that staff have done, which nobody can edit or erase."""

from contextlib import suppress
from datetime import date, datetime
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.db.models import Q, QuerySet
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.html import format_html

from accounts.models import Player
from community.models import Report
from golf import calendar
from leaderboards.models import Suspicion
from staff.kit.cells import local_time
from staff.kit.lists import UncountedAdmin
from staff.kit.pages import staff_of
from staff.kit.viewer import may_view
from staff.models import Signature

#: The account that takes over the log entries of deleted staff. No player can register its name.
FORMER_STAFF = UUID(int=0)
CASES = (Report, Suspicion)
DATE_FORMATS = ["%Y-%m-%d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"]


@receiver(post_save, sender=LogEntry)
def sign(instance: LogEntry, created: bool, **kwargs: Any) -> None:
    if created:
        name = instance.user.username
        Signature.objects.create(log_entry=instance, name=name, hidden_from=_accused_in(instance))


def _accused_in(log_entry: LogEntry) -> UUID | None:
    model = log_entry.content_type and log_entry.content_type.model_class()
    return log_entry.get_edited_object().serializable_value("player") if model in CASES else None


def history_for(staff: Player) -> QuerySet[LogEntry]:
    """Staff do not read what was done about a report or a suspicion of themselves."""
    log_entries = LogEntry.objects.exclude(signature__hidden_from=staff.pk)
    return log_entries.select_related("user", "signature", "content_type").order_by("-pk")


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
    log_entries.update(user=placeholder)


def author_of(log_entry: LogEntry) -> str:
    """The author's name at the time of the change, and what has become of it since."""
    current = log_entry.user.username
    name = log_entry.signature.name if hasattr(log_entry, "signature") else current
    if name == current:
        return name
    if log_entry.user_id == FORMER_STAFF:
        return f"{name} (account deleted)"
    return f"{name} (now {current})"


def read_day(text: str) -> date | None:
    """Read a date as the admin shows it, or as it is usually typed. The year may be left out."""
    words = text.replace(",", " ").split()[:3]  # A time may follow.
    this_year = str(calendar.date_at(timezone.now()).year)
    for spelling in (words, [*words, this_year]):
        for date_format in DATE_FORMATS:
            with suppress(ValueError):
                day = datetime.strptime(" ".join(spelling), date_format).date()  # noqa: DTZ007
                return day if 2000 <= day.year < 3000 else None
    return None


@admin.register(LogEntry)
class HistoryAdmin(UncountedAdmin[LogEntry]):
    list_display = ["when", "who", "on", "what"]
    list_display_links = None
    ordering = ["-id"]
    search_help_text = "Part of a name or a note, or a date such as 5 Jan 2027 or 2027-01-05."

    def get_queryset(self, request: HttpRequest) -> QuerySet[LogEntry]:
        return history_for(staff_of(request))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "History"})

    def search(self, rows: QuerySet[LogEntry], text: str) -> QuerySet[LogEntry]:
        text = text[:200]  # SQLite refuses a very long pattern.
        found = (
            Q(change_message__icontains=text)
            | Q(object_repr__icontains=text)
            | Q(signature__name__icontains=text)
            | Q(user__username__icontains=text)
        )
        if day := read_day(text):
            start, end = calendar.start_of(day), calendar.start_of(day + calendar.DAY)
            found |= Q(action_time__gte=start, action_time__lt=end)
        return rows.filter(found)

    def when(self, log_entry: LogEntry) -> str:
        return local_time(log_entry.action_time)

    def who(self, log_entry: LogEntry) -> str:
        return author_of(log_entry)

    def on(self, log_entry: LogEntry) -> str:
        model = log_entry.content_type and log_entry.content_type.model_class()
        url = log_entry.get_admin_url()
        if log_entry.is_deletion() or not (url and model and may_view(model)):
            return log_entry.object_repr
        return format_html('<a href="{}">{}</a>', url, log_entry.object_repr)

    def what(self, log_entry: LogEntry) -> str:
        return log_entry.change_message
