from typing import Any, cast

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.errors import Banned, OutOfScope
from accounts.guests import is_new_visit
from accounts.models import Player, Token
from accounts.scopes import Scope, includes, scope_needed
from accounts.tokens import find_token


class BearerAuthentication(BaseAuthentication):
    """Sets `request.auth` to the token. It checks the scope too, so that no view can forget to."""

    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        header = request.META.get("HTTP_AUTHORIZATION")
        if not header:
            return None
        scheme, _space, secret = header.partition(" ")
        if scheme.lower() != "bearer":
            raise AuthenticationFailed(_("Send the header as 'Authorization: Bearer TOKEN'."))
        token = find_token(secret.strip())
        if token is None:
            raise AuthenticationFailed(_("This sign-in has ended. Sign in again."))
        player, view = token.player, request.parser_context["view"]
        if player.banned and not getattr(view, "admits_banned", False):
            raise Banned
        if not includes(token.scope, scope_needed(view, str(request.method))):
            raise OutOfScope
        if player.guest and is_new_visit(player.seen_at):
            player.seen_at = timezone.now()
            Player.objects.filter(pk=player.pk).update(seen_at=player.seen_at)
        return player, token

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


def token_of(request: Request) -> Token:
    """The caller's token, in a view that requires one."""
    return cast(Token, request.auth)


def sees_invite_codes(request: Request) -> bool:
    """A code lets its holder in, which is more than a program that may only read was given."""
    return request.auth is not None and token_of(request).scope != Scope.READ


def viewer_of(request: Request) -> Player | None:
    """The caller, in a view that anyone may read."""
    return cast(Player | None, request.user)
