"""Invite codes: making one, and finding it in whatever was pasted."""

import re
import secrets
import unicodedata

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from leaderboards.models import Club

# 80 bits, in letters and digits that are hard to mistake for each other.
ALPHABET, LENGTH = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ", 16
CODE = re.compile(rf"(?<![A-Z0-9])[{ALPHABET}]{{{LENGTH}}}(?![A-Z0-9])")
# A host's name may itself look like a code.
LINKS_HOST = re.compile(r"HTTPS?://[^/\s]*")


def new_invite_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def invite_code_in(text: str) -> str | None:
    """The code in a link or a message, in any letter case and with anything stuck to it."""
    found = CODE.search(LINKS_HOST.sub("", unicodedata.normalize("NFKC", text).upper()))
    return found[0] if found else None


def invited_to(clubs: QuerySet[Club], invitation: str) -> Club:
    code = invite_code_in(invitation)
    club = clubs.filter(invite_code=code).first() if code else None
    if club is None:
        raise NotFound(_("No club has that invite code. It may have been renewed."))
    return club
