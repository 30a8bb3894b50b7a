from django.contrib.auth.signals import user_logged_in
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import players, tokens
from accounts.authentication import player_of
from accounts.guesses import count_guess
from accounts.serializers import NewAccountSerializer, SessionSerializer, SignInSerializer
from api.fields import validated
from api.views import PublicView


class AccountsView(PublicView):
    rate_limits = {"POST": ["sign_up"]}

    @extend_schema(request=NewAccountSerializer, responses={201: SessionSerializer})
    def post(self, request: Request) -> Response:
        """Register. `{}` makes a guest with a generated name."""
        player, token = players.register(**validated(NewAccountSerializer, request.data))
        return Response(SessionSerializer({"token": token, "player": player}).data, 201)


class TokensView(PublicView):
    rate_limits = {"POST": ["sign_in"]}

    @extend_schema(request=SignInSerializer, responses={201: SessionSerializer})
    def post(self, request: Request) -> Response:
        """Sign in. Each device gets a token of its own."""
        name = request.data.get("username") if isinstance(request.data, dict) else None
        count_guess(request, name if isinstance(name, str) else "")
        player, token = players.sign_in(**validated(SignInSerializer, request.data))
        user_logged_in.send(type(player), request=request, user=player)
        return Response(SessionSerializer({"token": token, "player": player}).data, 201)


class CurrentTokenView(APIView):
    admits_banned = True

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Sign this device out."""
        tokens.end_token(player_of(request), str(request.auth))
        return Response(status=204)
