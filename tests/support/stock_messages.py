"""DRF's own messages, read from the catalogue that it ships for translators."""

import gettext
import re
from pathlib import Path

import rest_framework

_folder = Path(rest_framework.__file__).parent / "locale"
_messages = gettext.translation("django", _folder, ["de"])._catalog
STOCK_MESSAGE = re.compile(
    "|".join(
        ".*".join(map(re.escape, re.split(r"\{\w*\}", message)))
        for message in _messages
        if isinstance(message, str) and message.endswith(".")
    )
)
