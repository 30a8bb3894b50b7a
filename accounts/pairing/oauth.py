"""The program's two routes. They keep to OAuth's form encoding and errors, not to the API's."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import FormParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Pairing
from accounts.pairing import flow
from accounts.pairing.flow import OAuthError
from accounts.scopes import PROGRAM_SCOPES, Scope
from accounts.serializers import LabelField
from api.fields import PlainSerializer
from api.views import PublicView

GRANT_TYPE = "urn:ietf:params:oauth:grant-type:device_code"
POLL_SECONDS = 3


class DeviceAuthorizationSerializer(PlainSerializer):
    client_id = LabelField(
        max_length=Pairing.NAME_LENGTH, help_text="The name that the player will see."
    )
    scope = serializers.CharField(default=Scope.READ.value, help_text="`read` or `play`.")

    def validate_scope(self, scope: str) -> str:
        asked = set(scope.split())
        if not asked <= set(PROGRAM_SCOPES):
            raise OAuthError("invalid_scope", _("The scope is read or play."))
        return max(asked, key=PROGRAM_SCOPES.index)


class DeviceCodesSerializer(PlainSerializer):
    """The codes that begin a pairing, as in RFC 8628."""

    device_code = serializers.CharField(help_text="A secret, for `POST /oauth/token`.")
    user_code = serializers.CharField(help_text="Show it to the player.")
    verification_uri = serializers.CharField()
    verification_uri_complete = serializers.CharField()
    expires_in = serializers.IntegerField()
    interval = serializers.IntegerField(help_text="The seconds to wait between polls.")


class DeviceGrantSerializer(PlainSerializer):
    grant_type = serializers.CharField(help_text=f"`{GRANT_TYPE}`")
    device_code = serializers.CharField()
    client_id = serializers.CharField(required=False)

    def validate_grant_type(self, grant_type: str) -> str:
        if grant_type != GRANT_TYPE:
            raise OAuthError(
                "unsupported_grant_type",
                _("The grant type is {grant_type}.").format(grant_type=GRANT_TYPE),
            )
        return grant_type


class AccessTokenSerializer(PlainSerializer):
    """The token that a paired program collects."""

    access_token = serializers.CharField()
    token_type = serializers.CharField()
    scope = serializers.CharField()


class OAuthErrorSerializer(PlainSerializer):
    """A refusal in OAuth's own form."""

    error = serializers.CharField()
    error_description = serializers.CharField()


class OAuthView(PublicView):
    parser_classes = (FormParser,)

    def read_form(self, form_class: type[PlainSerializer]) -> dict[str, Any]:
        form = form_class(data=self.request.data)
        if not form.is_valid():
            faults = " ".join(f"{field}: {said[0]}" for field, said in form.errors.items())
            raise OAuthError(
                "invalid_request",
                _("{faults} The body is read as a form, not JSON.").format(faults=faults),
            )
        return dict(form.validated_data)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, OAuthError):
            return Response({"error": exc.error, "error_description": exc.description}, 400)
        return super().handle_exception(exc)


class DeviceAuthorizationView(OAuthView):
    rate_limits = {"POST": ["new_pairing"]}

    @extend_schema(
        request=DeviceAuthorizationSerializer,
        responses={200: DeviceCodesSerializer, 400: OAuthErrorSerializer},
    )
    def post(self, request: Request) -> Response:
        """Begin to pair a program with a player (RFC 8628)."""
        form = self.read_form(DeviceAuthorizationSerializer)
        pairing, device_code = flow.begin(form["client_id"], form["scope"])
        page = request.build_absolute_uri("/pair")
        return Response(
            {
                "device_code": device_code,
                "user_code": pairing.shown_code,
                "verification_uri": page,
                "verification_uri_complete": f"{page}?code={pairing.shown_code}",
                "expires_in": int(flow.LIFETIME.total_seconds()),
                "interval": POLL_SECONDS,
            }
        )


class AccessTokenView(OAuthView):
    @extend_schema(
        request=DeviceGrantSerializer,
        responses={200: AccessTokenSerializer, 400: OAuthErrorSerializer},
    )
    def post(self, request: Request) -> Response:
        """Collect the token, once. Until the player approves it is `authorization_pending`."""
        form = self.read_form(DeviceGrantSerializer)
        token, scope = flow.collect(form["device_code"], form.get("client_id"))
        answer = {"access_token": token, "token_type": "Bearer", "scope": scope}
        return Response(answer, headers={"Pragma": "no-cache"})
