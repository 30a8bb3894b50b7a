"""Request fields for every app. DRF's own would take 123 as text, and "5" or 5.0 as a number."""

from functools import cache
from typing import Any
from uuid import UUID

from django.utils.translation import get_language
from django.utils.translation import gettext as _
from rest_framework import serializers

from api.wording import replace_stock_messages
from languages.catalogues import offered
from languages.choosing import nearest

replace_stock_messages()


class TextField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class WholeNumberField(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        if type(data) is not int:
            self.fail("invalid")
        return data


class LanguageField(TextField):
    """One of the languages on offer. A tag such as `de-AT` gives the nearest."""

    def to_internal_value(self, data: Any) -> str:
        if language := nearest(super().to_internal_value(data)):
            return language
        message = _("Choose one of these languages: {languages}.")
        raise serializers.ValidationError(message.format(languages=", ".join(offered())))


class PlainSerializer(serializers.Serializer[Any]):
    pass  # A docstring here would become the description of every type in the schema.


def validated(serializer_class: type[PlainSerializer], data: Any) -> dict[str, Any]:
    return dict(_built(serializer_class, get_language()).run_validation(data))


@cache
def _built(serializer_class: type[PlainSerializer], language: str) -> PlainSerializer:
    """Building a serializer's fields costs more than using them, and validating changes none.

    But a field keeps a message in the language in which it first said it.
    """
    return serializer_class()


def read_id(text: str) -> UUID | None:
    try:
        return UUID(text)
    except ValueError:
        return None
