from django.contrib.auth.signals import user_logged_in
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import players, tokens
from accounts.authentication import player_of, token_of
from accounts.devices import device_name
from accounts.guesses import count_guess
from accounts.models import Token
from accounts.serializers import (
    NewAccountSerializer,
    SessionSerializer,
    SignInSerializer,
    TokenSerializer,
)
from api.fields import validated
from api.views import PublicView


class AccountsView(PublicView):
    rate_limits = {"POST": ["sign_up"]}

    @extend_schema(request=NewAccountSerializer, responses={201: SessionSerializer})
    def post(self, request: Request) -> Response:
        """Register. `{}` makes a guest with a generated name."""
        account = validated(NewAccountSerializer, request.data)
        player, token = players.register(**account, device=device_name(request))
        return Response(SessionSerializer({"token": token, "player": player}).data, 201)


@extend_schema_view(get=extend_schema(description="Your devices and programs, newest first."))
class TokensView(ListAPIView[Token]):
    queryset = Token.objects.none()
    serializer_class = TokenSerializer
    newest_by = "created_at"
    rate_limits = {"POST": ["sign_in"]}

    def perform_authentication(self, request: Request) -> None:
        # Signing in must work whatever token the device still sends, so that one is not looked at.
        if request.method == "POST":
            request.user = None  # type: ignore[assignment]
        super().perform_authentication(request)

    def check_permissions(self, request: Request) -> None:
        if request.method != "POST":
            super().check_permissions(request)

    def get_queryset(self) -> QuerySet[Token]:
        return player_of(self.request).tokens.all()

    @extend_schema(request=SignInSerializer, responses={201: SessionSerializer}, auth=[])
    def post(self, request: Request) -> Response:
        """Sign in. Each device gets a token of its own."""
        name = request.data.get("username") if isinstance(request.data, dict) else None
        count_guess(request, name if isinstance(name, str) else "")
        credentials = validated(SignInSerializer, request.data)
        player, token = players.sign_in(**credentials, device=device_name(request))
        user_logged_in.send(type(player), request=request, user=player)
        return Response(SessionSerializer({"token": token, "player": player}).data, 201)


class CurrentTokenView(APIView):
    admits_banned = True
    scopes = {"DELETE": "read"}

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Sign this device or program out."""
        tokens.end_token(player_of(request), token_of(request).public_id)
        return Response(status=204)


class TokenView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: str) -> Response:
        """Sign one of your devices or programs out."""
        tokens.end_token(player_of(request), id)
        return Response(status=204)
