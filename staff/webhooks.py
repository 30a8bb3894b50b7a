"""Clubs' webhooks and the outbox. No page shows a secret, a whole URL or a mail's address."""

from typing import Any
from urllib.parse import urlsplit

from django.contrib import admin
from django.contrib.admin.models import DELETION
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.models import Player
from api.fields import read_id
from notifications.models import IS_MAIL, IS_PUSH, Message, State, Webhook
from staff.kit.actions import FormData, ObjectAction
from staff.kit.cells import EMPTY, badges, link, list_link, local_time
from staff.kit.lists import StatusFilter, UncountedAdmin
from staff.kit.pages import PageAdmin


class Remove(ObjectAction[Webhook]):
    slug, label, permissions = "delete", "Remove", ("notifications.delete_webhook",)
    dangerous, flag = True, DELETION

    def explanation(self) -> str:
        return "Nothing more is sent to it. The club's owner can add it again."

    def perform(self, data: FormData) -> str:
        Webhook.objects.filter(pk=self.target.pk).delete()
        return f"Removed the {self.target}."


@admin.register(Webhook)
class WebhookAdmin(PageAdmin[Webhook]):
    list_display = ["__str__", "host", "state", "last_attempt"]
    ordering = ["-created_at"]
    search_help_text = "Part of a club's name, or a club's id."
    page_template = "staff/webhooks/webhook.html"
    page_actions = [Remove]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Webhook]:
        return super().get_queryset(request).select_related("club")

    def search(self, rows: QuerySet[Webhook], text: str) -> QuerySet[Webhook]:
        if pk := read_id(text):
            return rows.filter(club=pk)
        return rows.filter(club__name__icontains=text[:100])

    def host(self, webhook: Webhook) -> str:
        return urlsplit(webhook.url).netloc

    def state(self, webhook: Webhook) -> str:
        return badges("off" if not webhook.active else "failing" if webhook.last_error else "on")

    def last_attempt(self, webhook: Webhook) -> str:
        return local_time(webhook.last_attempt_at)

    def page_context(self, staff: Player, target: Webhook) -> dict[str, Any]:
        facts = {
            "Club": link(target.club),
            "Host": self.host(target),
            "Added": local_time(target.created_at),
            "Last success": local_time(target.last_success_at),
            "Last error": target.last_error or EMPTY,
            "See its": list_link("notifications_message", "Messages", q=target.pk),
        }
        if target.disabled_at:
            facts["Switched off"] = local_time(target.disabled_at)
        latest = target.messages.order_by("-created_at")[:10]
        rows = [(each, badges(each.state), local_time(each.created_at)) for each in latest]
        return {"badges": self.state(target), "facts": facts, "rows": rows}


class MessageFilter(StatusFilter):
    conditions = {
        "waiting": Q(due_at__isnull=False),
        "failed": Q(state=State.FAILED),
        "mail": IS_MAIL,
        "pushes": IS_PUSH,
    }


@admin.register(Message)
class OutboxAdmin(UncountedAdmin[Message]):
    """The outbox keeps a week of messages, so its filters and its search need no index."""

    list_display = ["queued", "event", "to", "status", "attempts", "next_attempt", "error"]
    list_display_links = None
    list_filter = [MessageFilter]
    list_select_related = ["webhook__club"]
    ordering = ["-created_at"]
    search_help_text = "An event such as day.final, or the id of a message or a webhook."

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Outbox"})

    def search(self, rows: QuerySet[Message], text: str) -> QuerySet[Message]:
        if pk := read_id(text.removeprefix("msg_")):
            return rows.filter(Q(pk=pk) | Q(webhook=pk))
        return rows.filter(event=text)

    def queued(self, message: Message) -> str:
        return local_time(message.created_at)

    def to(self, message: Message) -> str:
        if message.webhook:
            return link(message.webhook)
        return "Push" if message.is_push else "Mail"

    def status(self, message: Message) -> str:
        return badges(message.state)

    def next_attempt(self, message: Message) -> str:
        return local_time(message.due_at)
