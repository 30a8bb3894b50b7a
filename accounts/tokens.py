"""Bearer tokens. A secret is 256 random bits, so a fast hash is enough to store it by."""

import hashlib
import secrets

from django.db.models import QuerySet

from accounts.lookups import compiled_once
from accounts.models import Player, Token


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue_token(player: Player) -> str:
    secret = f"golf_{secrets.token_urlsafe(32)}"
    Token.objects.create(digest=digest_of(secret), player=player)
    return secret


@compiled_once
def token_holder(digest: str) -> QuerySet[Player]:
    # A subquery, because planning a join costs more than running this does.
    return Player.objects.filter(pk=Token.objects.filter(digest=digest).values("player")[:1])


def end_token(digest: str) -> None:
    Token.objects.filter(digest=digest).delete()


def end_tokens(player: Player, *, keep: str | None = None) -> None:
    """Sign the player out everywhere, except on the device whose digest is `keep`."""
    player.tokens.exclude(digest=keep or "").delete()
