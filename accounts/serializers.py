from typing import Any

import regex
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.devices import ON_A_SYSTEM
from accounts.models import Token
from accounts.scopes import Scope
from api.fields import PlainSerializer, TextField
from languages.wording import reworded

UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]")
VISIBLE = regex.compile(r"[^\s\p{M}\p{Default_Ignorable_Code_Point}]")


class LabelField(TextField):
    """The name of a club or a program: any text that shows as it was typed."""

    def to_internal_value(self, data: Any) -> str:
        name = super().to_internal_value(data)
        if UNPRINTABLE.search(name):
            raise serializers.ValidationError(_("A name cannot hold control characters."))
        if not VISIBLE.search(name):
            raise serializers.ValidationError(_("A name needs a visible character."))
        return name


class PasswordField(TextField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(trim_whitespace=False, **kwargs)


class PlayerNameSerializer(PlainSerializer):
    """A player's id and name."""

    id = serializers.CharField()
    username = serializers.CharField()


class PlayerSerializer(PlayerNameSerializer):
    """A player, as others see them."""

    guest = serializers.BooleanField()


class TokenSerializer(PlainSerializer):
    """A device or program that is signed in. Its secret is never shown again."""

    id = serializers.CharField(source="public_id")
    name = serializers.SerializerMethodField(
        help_text="The kind of device, or what the program calls itself."
    )
    scope = serializers.ChoiceField(Scope.values, help_text="`full` for a device that signed in.")
    created_at = serializers.DateTimeField()
    current = serializers.SerializerMethodField(help_text="It is the token of this request.")

    def get_name(self, token: Token) -> str:
        return reworded(token.name, [ON_A_SYSTEM]) if token.scope == Scope.FULL else token.name

    def get_current(self, token: Token) -> bool:
        return bool(token == self.context["request"].auth)
