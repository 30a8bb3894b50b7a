"""Groups of staff, offering just the permissions that mean something here."""

from importlib import import_module
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import admin
from django.contrib.admin.models import DELETION, LogEntry
from django.contrib.auth.models import Group, Permission
from django.http import HttpRequest, HttpResponse

from accounts.models import Player
from staff.kit.cells import link, separated
from staff.kit.pages import staff_of

RIGHTS = {
    "Holes": {
        "daily.view_hole": "See the calendar, and what is public of each hole",
        "daily.view_future_hole": "See future deals, and stocks, solutions and lines before final",
        "daily.add_hole": "Deal days that have no hole",
        "daily.change_hole": "Replace a hole that has not opened",
        "daily.delete_hole": "Delete a hole that has not opened",
        "daily.void_hole": "Void and restore a hole",
        "training.view_puzzle": "See the stock of puzzles, with their answers",
    },
    "Scores": {
        "leaderboards.view_entry": "See the boards",
        "golf.view_game": "See games",
        "golf.view_round": "See rounds",
        "golf.void_game": "Void and restore a game",
        "golf.void_round": "Void and restore a round",
        "matches.view_match": "See matches",
        "matches.void_match": "Void and restore a match",
    },
    "Players": {
        "accounts.view_player": "See players",
        "accounts.change_player": "Replace a name",
        "accounts.ban_player": "Ban and unban",
        "accounts.reset_password": "Reset a password, and see email addresses",
        "accounts.delete_player": "Delete an account",
    },
    "Clubs": {
        "leaderboards.view_club": "See clubs and their members",
        "leaderboards.change_club": "Rename, remove members, see and renew invite codes",
        "leaderboards.delete_club": "End a club",
        "competitions.view_competition": "See clubs' competitions",
        "competitions.change_competition": "Reword or cancel one, and disqualify an entrant",
    },
    "Webhooks and mail": {
        "notifications.view_webhook": "See clubs' webhooks",
        "notifications.delete_webhook": "Remove a webhook",
        "notifications.view_message": "See the outbox",
    },
    "Site": {"community.change_sitesettings": "Change the site's name, pages and sign-up"},
    "History": {"admin.view_logentry": "See what all staff have done"},
}
EVERY_RIGHT = {name for rights in RIGHTS.values() for name in rights}
USUAL_GROUPS = {
    "Moderators": EVERY_RIGHT
    - {*RIGHTS["Holes"], *RIGHTS["Site"], "accounts.reset_password", "accounts.delete_player"}
    | {"daily.view_hole"},
    "Dealers": {*RIGHTS["Holes"], "leaderboards.view_entry"},
}


def _permission_ids() -> dict[str, int]:
    rows = Permission.objects.values_list("content_type__app_label", "codename", "pk")
    return {f"{app}.{codename}": pk for app, codename, pk in rows}


class CheckboxesField(forms.ModelMultipleChoiceField[Any]):
    widget = forms.CheckboxSelectMultiple

    def clean(self, value: Any) -> Any:
        # Looking up an id that is too large for an integer fails on SQLite.
        if any(len(str(pk)) > 18 for pk in value or ()):
            raise forms.ValidationError("Select a valid choice.")
        return super().clean(value)


class GroupForm(forms.ModelForm[Group]):
    permissions = CheckboxesField(
        Permission.objects.all(),
        required=False,
        help_text="To act on something, a group must also be able to see it.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        ids = _permission_ids()
        self.fields["permissions"].widget.choices = [
            (subject, [(ids[name], words) for name, words in rights.items()])
            for subject, rights in RIGHTS.items()
        ]


import_module("django.contrib.auth.admin")  # Registers the stock admin, which this replaces.
admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(admin.ModelAdmin[Group]):
    """Only superusers manage groups, whatever permissions other staff hold."""

    form = GroupForm
    actions = None
    fields = ["name", "permissions"]
    list_display = ["name", "members"]
    ordering = ["name"]
    change_list_template = "staff/groups/list.html"

    def members(self, group: Group) -> str:
        return separated(map(link, Player.objects.filter(groups=group).order_by("name_key")))

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        ids, made = _permission_ids(), set(Group.objects.values_list("name", flat=True))
        suggested = {
            name: urlencode({"name": name, "permissions": ",".join(str(ids[r]) for r in rights)})
            for name, rights in USUAL_GROUPS.items()
            if name not in made
        }
        return super().changelist_view(request, {"title": "Groups", "suggested": suggested})

    def construct_change_message(  # type: ignore[override]
        self, request: HttpRequest, form: GroupForm, formsets: Any, add: bool = False
    ) -> str:
        """Django's message would say only that the permissions changed, and not which."""
        before = set() if add else set(form.initial["permissions"])
        after = set(form.cleaned_data["permissions"])
        summary = f"{'Added' if add else 'Changed'} the group {form.instance}."
        for verb, rights in {"Gave": after - before, "Took": before - after}.items():
            if rights:
                summary += f" {verb} {', '.join(sorted(right.codename for right in rights))}."
        return summary

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        (group,) = queryset
        summary = f"Deleted the group {group}."
        return LogEntry.objects.log_actions(staff_of(request).pk, queryset, DELETION, summary)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False

    def has_add_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return staff_of(request).is_superuser

    has_view_permission = has_change_permission = has_delete_permission = has_add_permission
    has_module_permission = has_add_permission
