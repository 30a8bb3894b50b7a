"""Passwords. Devices spell the same accented letter in different ways, so one form is hashed."""

import unicodedata
from typing import Any

from django.contrib.auth import password_validation
from django.contrib.auth.hashers import make_password
from django.utils.module_loading import import_string


def normal_form(password: str) -> str:
    return unicodedata.normalize("NFKC", password)


def possible_forms(password: str) -> list[str]:
    """What may have been hashed. The first release hashed whichever form the device sent."""
    composed, decomposed = (unicodedata.normalize(form, password) for form in ("NFC", "NFD"))
    return list(dict.fromkeys([normal_form(password), password, composed, decomposed]))


def hash_new_password(password: str, player: Any) -> str:
    """Raises Django's ValidationError for a weak one. It is slow, so hold no lock."""
    password_validation.validate_password(password, player)
    return make_password(normal_form(password))


class NormalFormValidator:
    """Runs one of Django's validators on the form of the password that will be hashed."""

    def __init__(self, validator: str) -> None:
        self.validator = import_string(validator)()

    def validate(self, password: str, user: Any = None) -> None:
        self.validator.validate(normal_form(password), user)

    def get_help_text(self) -> str:
        return str(self.validator.get_help_text())
