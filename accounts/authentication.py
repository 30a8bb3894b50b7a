from typing import Any, cast

from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.errors import Banned
from accounts.guests import is_new_visit
from accounts.models import Player
from accounts.tokens import digest_of, token_holder


class BearerAuthentication(BaseAuthentication):
    """Sets `request.auth` to the token's digest."""

    def authenticate(self, request: Request) -> tuple[Player, str] | None:
        header = request.META.get("HTTP_AUTHORIZATION")
        if not header:
            return None
        scheme, _, secret = header.partition(" ")
        if scheme.lower() != "bearer":
            raise AuthenticationFailed("Send the header as 'Authorization: Bearer TOKEN'.")
        digest = digest_of(secret.strip())
        player = token_holder(digest)
        if player is None:
            raise AuthenticationFailed("The token is unknown or has been signed out.")
        if player.banned and not getattr(request.parser_context["view"], "admits_banned", False):
            raise Banned
        if player.guest and is_new_visit(player.seen_at):
            player.seen_at = timezone.now()
            Player.objects.filter(pk=player.pk).update(seen_at=player.seen_at)
        return player, digest

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


def player_of(request: Request) -> Player:
    """The caller, in a view that requires a token."""
    return cast(Player, request.user)


def viewer_of(request: Request) -> Player | None:
    """The caller, in a view that anyone may read."""
    return cast(Player | None, request.user)
