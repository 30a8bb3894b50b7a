"""Bearer tokens. A secret is 256 random bits, so a fast hash is enough to store it by."""

import hashlib
import secrets

from django.db import transaction
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from accounts import sql
from accounts.devices import UNKNOWN_DEVICE
from accounts.models import Player, Token
from accounts.scopes import Scope


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue_token(player: Player, name: str = UNKNOWN_DEVICE, scope: str = Scope.FULL) -> str:
    secret = f"golf_{secrets.token_urlsafe(32)}"
    Token.objects.create(digest=digest_of(secret), player=player, name=name, scope=scope)
    return secret


def find_token(secret: str) -> Token | None:
    """With its player loaded."""
    return sql.token_with_player(digest_of(secret))


@transaction.atomic
def end_token(player: Player, token_id: str) -> None:
    # The player's lock holds back a reminder that is being made for this token.
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).exists()
    token = player.tokens.filter(digest__startswith=token_id[: Token.ID_LENGTH]).first()
    if token is None or token.public_id != token_id:
        raise NotFound(_("That device or program is not signed in."))
    if player.guest and not player.tokens.filter(scope=Scope.FULL).exclude(pk=token.pk).exists():
        Player.objects.filter(pk=player.pk).update(seen_at=None)
    token.delete()


def end_tokens(player: Player, *, keep: str | None = None) -> None:
    """Sign the player out everywhere, except on the device whose digest is `keep`."""
    player.tokens.exclude(digest=keep or "").delete()
    player.pairings.all().delete()
