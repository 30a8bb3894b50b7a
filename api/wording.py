"""Our words for the refusals that DRF makes by itself.

A player reads them beside a form's field, and a client author after the field's name.
"""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise
from rest_framework import exceptions, serializers

_RANGE = {
    "max_value": gettext_lazy("The most allowed is {max_value}."),
    "min_value": gettext_lazy("The least allowed is {min_value}."),
    "max_string_length": gettext_lazy("That number is far too long."),
}
_LIST = {
    "not_a_list": gettext_lazy("Give a list."),
    "empty": gettext_lazy("Choose at least one."),
    "min_length": gettext_lazy("Choose at least {min_length}."),
    "max_length": gettext_lazy("Choose no more than {max_length}."),
}
_CHOICE = {"invalid_choice": gettext_lazy("“{input}” is not one of the choices.")}
_DATE = gettext_lazy("Give a date such as 2027-01-05.")
_TIME = gettext_lazy("Give a date and a time such as 2027-01-05T18:30:00Z.")
_OBJECT = gettext_lazy("Give a JSON object.")

FIELD_MESSAGES: dict[type, Mapping[str, StrOrPromise]] = {
    serializers.Field: {
        "required": gettext_lazy("This is missing."),
        "null": gettext_lazy("This needs a value, not null."),
    },
    serializers.BooleanField: {"invalid": gettext_lazy("Give true or false.")},
    serializers.CharField: {
        "invalid": gettext_lazy("Give this as text."),
        "blank": gettext_lazy("Fill this in."),
        "max_length": gettext_lazy("Use no more than {max_length} characters."),
        "min_length": gettext_lazy("Use at least {min_length} characters."),
    },
    serializers.EmailField: {"invalid": gettext_lazy("That does not look like an email address.")},
    serializers.URLField: {"invalid": gettext_lazy("That does not look like a web address.")},
    serializers.UUIDField: {"invalid": gettext_lazy("That is not an id.")},
    serializers.IntegerField: {"invalid": gettext_lazy("Give a whole number."), **_RANGE},
    serializers.DateField: {"invalid": _DATE, "datetime": _DATE},
    serializers.DateTimeField: {
        "invalid": _TIME,
        "date": _TIME,
        "make_aware": gettext_lazy("The clocks in {timezone} skip or repeat that time."),
        "overflow": gettext_lazy("That time is too far away."),
    },
    serializers.ChoiceField: _CHOICE,
    serializers.MultipleChoiceField: _CHOICE | _LIST,
    serializers.ListField: _LIST,
    serializers.ListSerializer: _LIST,
    serializers.DictField: {
        "not_a_dict": _OBJECT,
        "empty": gettext_lazy("Give at least one entry."),
    },
    serializers.Serializer: {"invalid": _OBJECT},
}

REFUSALS: dict[type[exceptions.APIException], StrOrPromise] = {
    exceptions.NotAuthenticated: gettext_lazy("Sign in first: this needs a token."),
    exceptions.PermissionDenied: gettext_lazy("You are not allowed to do that."),
    exceptions.NotFound: gettext_lazy("There is nothing at this address."),
    exceptions.MethodNotAllowed: gettext_lazy("This route does not take {method} requests."),
}


def replace_stock_messages() -> None:
    """DRF has no setting for these. Changing its defaults reaches every field of every app."""
    for field, messages in FIELD_MESSAGES.items():
        field.default_error_messages = messages  # type: ignore[attr-defined]
    for refusal, detail in REFUSALS.items():
        refusal.default_detail = detail
