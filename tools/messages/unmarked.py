"""Finding the words for players that are outside the catalogues."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from tools.messages import python, scripts, templates
from tools.messages.extracting import name_of

READERS = {".js": scripts.unmarked, ".py": python.unmarked}
NOT_FOR_PLAYERS = re.compile(
    r"^config/|^ops/(?!front)|^api/(examples|locks|pagination)|/management/|/audit\b"
    r"|/(curating|moderation|outbox|schema)\.py|/robots\.txt"
)
"""Only operators, staff and the authors of clients read what these say."""


def everywhere(paths: Iterable[Path]) -> Iterator[str]:
    for path in paths:
        if not NOT_FOR_PLAYERS.search(name := name_of(path)):
            for line, text in READERS.get(path.suffix, templates.unmarked)(path):
                yield f"{name}:{line}: {text}"
