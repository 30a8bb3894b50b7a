"""Our words for the refusals that DRF makes by itself.

A player reads them beside a form's field, and a client author after the field's name.
"""

from rest_framework import exceptions, serializers

_RANGE = {
    "max_value": "The most allowed is {max_value}.",
    "min_value": "The least allowed is {min_value}.",
    "max_string_length": "That number is far too long.",
}
_LIST = {
    "not_a_list": "Give a list.",
    "empty": "Choose at least one.",
    "min_length": "Choose at least {min_length}.",
    "max_length": "Choose no more than {max_length}.",
}
_CHOICE = {"invalid_choice": "“{input}” is not one of the choices."}
_DATE = "Give a date such as 2027-01-05."
_TIME = "Give a date and a time such as 2027-01-05T18:30:00Z."
_OBJECT = "Give a JSON object."

FIELD_MESSAGES: dict[type, dict[str, str]] = {
    serializers.Field: {"required": "This is missing.", "null": "This needs a value, not null."},
    serializers.BooleanField: {"invalid": "Give true or false."},
    serializers.CharField: {
        "invalid": "Give this as text.",
        "blank": "Fill this in.",
        "max_length": "Use no more than {max_length} characters.",
        "min_length": "Use at least {min_length} characters.",
    },
    serializers.EmailField: {"invalid": "That does not look like an email address."},
    serializers.URLField: {"invalid": "That does not look like a web address."},
    serializers.UUIDField: {"invalid": "That is not an id."},
    serializers.IntegerField: {"invalid": "Give a whole number.", **_RANGE},
    serializers.DateField: {"invalid": _DATE, "datetime": _DATE},
    serializers.DateTimeField: {
        "invalid": _TIME,
        "date": _TIME,
        "make_aware": "The clocks in {timezone} skip or repeat that time.",
        "overflow": "That time is too far away.",
    },
    serializers.ChoiceField: _CHOICE,
    serializers.MultipleChoiceField: _CHOICE | _LIST,
    serializers.ListField: _LIST,
    serializers.ListSerializer: _LIST,
    serializers.DictField: {"not_a_dict": _OBJECT, "empty": "Give at least one entry."},
    serializers.Serializer: {"invalid": _OBJECT},
}

REFUSALS: dict[type[exceptions.APIException], str] = {
    exceptions.NotAuthenticated: "Sign in first: this needs a token.",
    exceptions.PermissionDenied: "You are not allowed to do that.",
    exceptions.NotFound: "There is nothing at this address.",
    exceptions.MethodNotAllowed: "This route does not take {method} requests.",
}


def replace_stock_messages() -> None:
    """DRF has no setting for these. Changing its defaults reaches every field of every app."""
    for field, messages in FIELD_MESSAGES.items():
        field.default_error_messages = messages  # type: ignore[attr-defined]
    for refusal, detail in REFUSALS.items():
        refusal.default_detail = detail
