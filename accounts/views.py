from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import tokens
from accounts.authentication import player_of, token_of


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
