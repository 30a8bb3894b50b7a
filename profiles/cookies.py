"""A copy of the browser's token in two cookies, for when its storage is empty.

An iPhone gives an app on the Home Screen Safari's cookies but none of its storage, and Safari
clears a site's storage after a week away. Either would lose a guest's whole record.

Each cookie has half of the token, which is of no use alone. The page can read the first half, so it
knows when there is something to restore, and can sign out by deleting it even when offline. The
second half is hidden from scripts and sent only to this view. That is outside the API, so no other
origin may read its answers, and another site cannot forge a request, for want of the first half.
"""

from datetime import timedelta

from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.tokens import find_token
from api.fields import PlainSerializer, TextField, validated
from profiles.serializers import SessionSerializer

FIRST_HALF, SECOND_HALF = "golf_first_half", "golf_second_half"
HALF = 27
"""Where a token is cut: its prefix and half of its random characters come before."""
LIFETIME = timedelta(days=400)
"""The longest that browsers allow."""


class FirstHalfSerializer(PlainSerializer):
    first_half = TextField(min_length=HALF, max_length=HALF)


@method_decorator(never_cache, name="dispatch")
class KeptSessionView(APIView):
    schema = None
    permission_classes = (AllowAny,)

    def put(self, request: Request) -> Response:
        """Keep the request's token."""
        if request.auth is None:
            self.permission_denied(request)
        secret = request.headers["Authorization"].split()[-1]
        response = Response(status=204)
        for name, half, path in (
            (FIRST_HALF, secret[:HALF], "/"),
            (SECOND_HALF, secret[HALF:], request.path),
        ):
            response.set_cookie(
                name,
                half,
                max_age=LIFETIME,
                path=path,
                secure=request.is_secure(),
                httponly=name == SECOND_HALF,
                samesite="Strict",
            )
        return response

    def post(self, request: Request) -> Response:
        """Give the token back."""
        first_half = validated(FirstHalfSerializer, request.data)["first_half"]
        secret = first_half + request.COOKIES.get(SECOND_HALF, "")
        if (token := find_token(secret)) is None:
            raise AuthenticationFailed(_("This sign-in has ended. Sign in again."))
        return Response(SessionSerializer({"token": secret, "player": token.player}).data)
