"""Appointing staff. Only superusers may, since whoever grants permissions can take them all."""

from django import forms
from django.contrib.admin.models import ADDITION
from django.contrib.auth.models import Group
from django.db import IntegrityError, transaction
from django.http import QueryDict

from accounts.errors import NameTaken
from accounts.models import Player
from staff.groups import CheckboxesField
from staff.kit.actions import Action, FormData
from staff.players.actions import NameForm, PasswordForm, PlayerAction


class RightsForm(forms.Form):
    groups = CheckboxesField(
        Group.objects.order_by("name"),
        required=False,
        help_text="What they may see and do. Make groups under Groups.",
    )
    is_superuser = forms.BooleanField(
        label="Superuser: has every right, and manages the staff", required=False
    )


class ChangeRightsForm(RightsForm):
    is_staff = forms.BooleanField(
        label="Staff: can sign in to the admin",
        required=False,
        help_text="Without this, they lose their other rights too.",
    )
    field_order = ["is_staff"]

    def clean(self) -> None:
        added = "is_superuser" in self.changed_data or "groups" in self.changed_data
        if not self.cleaned_data["is_staff"] and not self.initial["is_staff"] and added:
            self.add_error("is_staff", "Tick this too: only staff can have rights.")


class NewStaffForm(NameForm, PasswordForm, RightsForm):
    field_order = ["username", "password", "again"]


def _grant(player: Player, data: FormData) -> str:
    player.is_staff = data.get("is_staff", True)
    player.is_superuser = player.is_staff and data["is_superuser"]
    player.save(update_fields=["is_staff", "is_superuser"])
    player.groups.set(data["groups"] if player.is_staff else [])
    if not player.is_staff:
        player.user_permissions.clear()
        return f"Took {player} off the staff."
    groups = ", ".join(group.name for group in data["groups"]) or "none"
    return f"Made {player} {'a superuser' if player.is_superuser else 'staff'}. Groups: {groups}."


class ChangeRights(PlayerAction):
    slug, label = "rights", "Set rights"

    def permitted(self) -> bool:
        return self.staff.is_superuser

    def obstacle(self) -> str | None:
        return "A guest has no password to sign in with." if self.target.guest else None

    def explanation(self) -> str:
        return "Staff sign in to the admin with the name and password that they play with."

    def form(self, posted: QueryDict | None, query: QueryDict) -> forms.Form:
        rights = {"is_staff": self.target.is_staff, "is_superuser": self.target.is_superuser}
        return ChangeRightsForm(posted, initial=rights | {"groups": list(self.target.groups.all())})

    def perform(self, data: FormData) -> str:
        return _grant(self.target, data)


class AddStaff(Action):
    slug, label = "add", "Add staff"

    def permitted(self) -> bool:
        return self.staff.is_superuser

    def explanation(self) -> str:
        return "This makes a new account. To promote a player, open their page instead."

    def form(self, posted: QueryDict | None, query: QueryDict) -> forms.Form:
        return NewStaffForm(posted, Player())

    def run(self, data: FormData) -> str:
        try:
            with transaction.atomic():
                player = Player.objects.create(
                    username=data["username"], password=data["password_hash"]
                )
                summary = _grant(player, data)
                self.record(player, summary, data, ADDITION)
        except IntegrityError:
            raise NameTaken from None
        return summary
