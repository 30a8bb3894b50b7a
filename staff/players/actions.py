"""What staff can do to a player."""

from django import forms
from django.contrib.admin.models import DELETION
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import QueryDict

from accounts import names, passwords, players
from accounts.errors import NameTaken
from accounts.models import Player
from community import admission, reports
from community.models import Reason
from leaderboards import moderation
from profiles import banning
from profiles.deletion import delete_account
from staff.kit.actions import FormData, ObjectAction


def has_rights(player: Player) -> bool:
    """Count an inactive account's permissions too: setting is_staff would restore them."""
    granted = (player.groups, player.user_permissions)
    return player.is_staff or player.is_superuser or any(rights.exists() for rights in granted)


class PlayerAction(ObjectAction[Player]):
    """Only a superuser may touch a staff account, or a moderator could take one over."""

    def permitted(self) -> bool:
        return super().permitted() and (self.staff.is_superuser or not has_rights(self.target))

    def beneficiary(self) -> Player | None:
        return self.target

    @transaction.atomic
    def run(self, data: FormData) -> str:
        self.target = players.lock(self.target)
        if not self.permitted():
            raise ValidationError("That player has just joined the staff.")
        return super().run(data)

    def answer_reports(self, summary: str, data: FormData, **kind: str) -> str:
        """Close the open reports that this action answers, and say so in the history of each."""
        answered = self.target.reports.filter(closed_at=None, **kind)
        for report in answered:
            self.record(report, f"Closed a {report}. {summary}", data)
        reports.close(answered)
        return summary


class NameForm(forms.Form):
    username = forms.CharField(label="Name")

    def __init__(self, posted: QueryDict | None, player: Player, **initial: str) -> None:
        super().__init__(posted, initial=initial)
        self.player = player

    def clean_username(self) -> str:
        name = names.tidy_name(self.cleaned_data["username"])
        admission.validate_new_name(name, current=self.player.username)
        if Player(pk=self.player.pk, username=name).name_is_taken():
            raise ValidationError(NameTaken.default_detail)
        return name


class PasswordForm(forms.Form):
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )
    again = forms.CharField(
        label="Password again",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    player: Player

    def clean(self) -> None:
        """Hashing is slow, so it is done here, before any lock is taken."""
        if self.errors:
            return
        password = self.cleaned_data["password"]
        if password != self.cleaned_data["again"]:
            raise ValidationError({"again": "The two passwords differ."})
        holder = Player(
            username=self.cleaned_data.get("username", self.player.username),
            email=self.player.email,
        )
        try:
            self.cleaned_data["password_hash"] = passwords.hash_new_password(password, holder)
        except ValidationError as error:
            raise ValidationError({"password": error.messages}) from None


class Rename(PlayerAction):
    slug, label, permissions = "rename", "Replace name", ("accounts.change_player",)

    def beneficiary(self) -> Player | None:
        return None  # Any player may change their own name.

    def explanation(self) -> str:
        return (
            "The boards show the new name at once, and the history keeps the old one. The player "
            "stays signed in, but needs the new name to sign in again."
        )

    def form(self, posted: QueryDict | None, query: QueryDict) -> forms.Form:
        return NameForm(posted, self.target, username=names.guest_name())

    def perform(self, data: FormData) -> str:
        if data["username"] == self.target.username:
            raise ValidationError("That is the player's name already.")
        moderation.rename(self.target, data["username"])
        summary = f"Renamed {self.target} to {data['username']}."
        return self.answer_reports(summary, data, reason=Reason.NAME)


class ResetPassword(PlayerAction):
    slug, label, permissions = "password", "Reset password", ("accounts.reset_password",)

    def explanation(self) -> str:
        guest = " This guest becomes a full account." if self.target.guest else ""
        return (
            "The old password stops working for good, and the player is signed out on every "
            f"device. Give them the new one yourself.{guest}"
        )

    def form(self, posted: QueryDict | None, query: QueryDict) -> forms.Form:
        form = PasswordForm(posted)
        form.player = self.target
        if self.target.email:
            form.fields["remove_email"] = forms.BooleanField(
                label=f"Also remove the email address, {self.target.email}",
                required=False,
                help_text="If the account was stolen, the thief may have set it.",
            )
        return form

    def perform(self, data: FormData) -> str:
        remove_email = data.get("remove_email", False)
        players.set_password(self.target, data["password_hash"], remove_email=remove_email)
        also = " and removed their email address" if remove_email else ""
        return f"Reset the password of {self.target}{also}."


class Ban(PlayerAction):
    slug, label, permissions = "ban", "Ban", ("accounts.ban_player",)
    dangerous = allows_bulk = True

    def obstacle(self) -> str | None:
        return "That player is banned already." if self.target.banned else None

    def explanation(self) -> str:
        return (
            "The player leaves every board at once, and cannot play or sign in. "
            "Their games are kept, so lifting the ban puts everything back."
        )

    def perform(self, data: FormData) -> str:
        banning.set_banned(self.target, True)
        return self.answer_reports(f"Banned {self.target}.", data)


class Unban(PlayerAction):
    slug, label, permissions = "unban", "Unban", ("accounts.ban_player",)
    allows_bulk = True

    def obstacle(self) -> str | None:
        return None if self.target.banned else "That player is not banned."

    def explanation(self) -> str:
        return "The player can play again, and their scores return to the boards."

    def perform(self, data: FormData) -> str:
        banning.set_banned(self.target, False)
        return f"Unbanned {self.target}."


class Delete(PlayerAction):
    slug, label, permissions = "delete", "Delete account", ("accounts.delete_player",)
    dangerous, flag = True, DELETION

    def explanation(self) -> str:
        return (
            "The account and all its games and scores are deleted, and its clubs pass to their "
            "other members. This cannot be undone; a ban can."
        )

    def perform(self, data: FormData) -> str:
        delete_account(self.target)
        return f"Deleted the account of {self.target}."
