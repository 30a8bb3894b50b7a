from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from accounts.models import Player
from accounts.names import tidy_name
from accounts.serializers import PasswordField, PlayerSerializer
from api.fields import LanguageField, PlainSerializer, TextField
from community.admission import validate_new_name
from competitions.entering import is_competing


class NameField(TextField):
    def __init__(self, **kwargs: Any) -> None:
        help_text = "2-24 letters of any script, digits, spaces, `_`, `-`, `.` or `'`."
        super().__init__(help_text=help_text, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        name = tidy_name(super().to_internal_value(data))
        player = self.parent.instance
        validate_new_name(name, current=player.username if player else "")
        return name


class MeSerializer(PlayerSerializer):
    """The caller's own account."""

    email = serializers.CharField(help_text="For password recovery; empty if there is none.")
    language = serializers.CharField(
        help_text="Of your mail and pushes. An older account's is empty until it is set."
    )
    staff = serializers.BooleanField(source="is_staff")
    joined_at = serializers.DateTimeField()
    competing = serializers.SerializerMethodField(
        help_text="You are in a competition that is being played; see `/me/competitions`."
    )

    def get_competing(self, player: Player) -> bool:
        return is_competing(player)


class SessionSerializer(PlainSerializer):
    """A new token, and the player whom it signs in."""

    token = serializers.CharField(help_text="Shown once. Send it as `Authorization: Bearer`.")
    player = MeSerializer()


class NewAccountSerializer(PlainSerializer):
    username = NameField(required=False)
    password = PasswordField(required=False)
    invite_code = TextField(
        required=False, help_text="Any club's. A site that is `invitation_only` needs it."
    )

    def validate(self, attrs: dict[str, str]) -> dict[str, str]:
        if "password" in attrs and "username" not in attrs:
            raise serializers.ValidationError({"username": _("A password needs a username.")})
        return attrs


class SignInSerializer(PlainSerializer):
    username = TextField()
    password = PasswordField()
    guest_token = TextField(
        required=False,
        help_text="This device's guest, whose games, clubs and seats the account then takes.",
    )


class AccountChangeSerializer(PlainSerializer):
    username = NameField(required=False)
    password = PasswordField(required=False)
    email = serializers.EmailField(required=False, allow_blank=True, max_length=254)
    language = LanguageField(required=False, help_text="One of those that `GET /site` lists.")
    current_password = PasswordField(
        required=False, help_text="A full account needs it to change its password or email."
    )


class DeletionSerializer(PlainSerializer):
    password = PasswordField(
        error_messages={"required": gettext_lazy("Give your password to delete your account.")}
    )
