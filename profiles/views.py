from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of, token_of
from accounts.devices import device_name
from accounts.guesses import count_guess
from accounts.models import Token
from accounts.players import change_account, confirm_password, lock_with_same_password, register
from accounts.scopes import Scope
from accounts.serializers import TokenSerializer
from api import throttling
from api.fields import validated
from api.views import PublicView
from community.admission import require_invitation
from profiles.deletion import delete_account
from profiles.serializers import (
    AccountChangeSerializer,
    DeletionSerializer,
    MeSerializer,
    NewAccountSerializer,
    SessionSerializer,
    SignInSerializer,
)
from profiles.signing_in import sign_in


class AccountsView(PublicView):
    rate_limits = {"POST": ["sign_up"]}

    @extend_schema(request=NewAccountSerializer, responses={201: SessionSerializer})
    def post(self, request: Request) -> Response:
        """Register. `{}` makes a guest with a generated name."""
        account = validated(NewAccountSerializer, request.data)
        require_invitation(account.pop("invite_code", ""))
        player, token = register(**account, device=device_name(request))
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
        player, token = sign_in(**credentials, device=device_name(request))
        user_logged_in.send(type(player), request=request, user=player)
        return Response(SessionSerializer({"token": token, "player": player}).data, 201)


class MeView(APIView):
    scopes = {"GET": "read"}
    rate_limits = {"PATCH": ["account_change"]}

    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """Your account. A paired program is not shown the email address."""
        hidden = {} if token_of(request).scope == Scope.FULL else {"email": ""}
        return Response({**MeSerializer(player_of(request)).data, **hidden})

    @extend_schema(request=AccountChangeSerializer, responses=MeSerializer)
    def patch(self, request: Request) -> Response:
        """Change your account.

        A guest who sets a password becomes a full account and keeps everything. A new password
        signs out every other device.
        """
        player = player_of(request)
        form = AccountChangeSerializer(player, data=request.data)
        form.is_valid(raise_exception=True)
        player = change_account(player, keep_token=token_of(request).pk, **form.validated_data)
        return Response(MeSerializer(player).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Delete your account, games and scores, for good.

        A full account must send its password, as `{"password": "..."}`. A guest sends no body.
        """
        player = player_of(request)
        if not player.guest:
            password = validated(DeletionSerializer, request.data)["password"]
            throttling.hit("account_change", str(player.pk))
            confirm_password(player, password)
        with transaction.atomic():
            lock_with_same_password(player)
            delete_account(player)
        return Response(status=204)
