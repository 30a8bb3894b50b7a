from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of, token_of
from accounts.players import change_account, confirm_password
from accounts.scopes import Scope
from accounts.serializers import MeSerializer
from api import throttling
from api.fields import validated
from profiles.deletion import delete_account
from profiles.serializers import AccountChangeSerializer, DeletionSerializer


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

        The body is optional. If it has a `password`, that must be the account's.
        """
        player = player_of(request)
        if password := validated(DeletionSerializer, request.data).get("password"):
            throttling.hit("account_change", str(player.pk))
            confirm_password(player, password)
        delete_account(player)
        return Response(status=204)
