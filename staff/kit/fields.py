from typing import Any

from django import forms
from django.utils.text import normalize_newlines


class TextBox(forms.Textarea):
    """A browser counts a line break as one character towards the limit, and then sends two."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        typed: str = data.get(name, "")
        return normalize_newlines(typed)
