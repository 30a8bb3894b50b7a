"""Bearer tokens. A secret is 256 random bits, so a fast hash is enough to store it by."""

import hashlib
import secrets

from django.db import transaction

from accounts.models import Player, Token


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue_token(player: Player) -> str:
    secret = f"golf_{secrets.token_urlsafe(32)}"
    Token.objects.create(digest=digest_of(secret), player=player)
    return secret


def token_holder(digest: str) -> Player | None:
    try:
        return Player.objects.get(tokens=digest)
    except Player.DoesNotExist:
        return None


@transaction.atomic
def end_token(player: Player, digest: str) -> None:
    player.tokens.filter(digest=digest).delete()
    if player.guest and not player.tokens.exists():
        Player.objects.filter(pk=player.pk).update(seen_at=None)


def end_tokens(player: Player, *, keep: str | None = None) -> None:
    """Sign the player out everywhere, except on the device whose digest is `keep`."""
    player.tokens.exclude(digest=keep or "").delete()
