"""The player's side of a pairing."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponseRedirect
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from accounts.pairing import flow
from accounts.scopes import PROGRAM_SCOPES
from api.fields import PlainSerializer, TextField, validated

# Guests are free, so a limit for each player alone would not slow someone who guesses codes.
GUESS_LIMITS = ["pairing", "pairing_address"]


class ApprovalSerializer(PlainSerializer):
    user_code = TextField(help_text="In any letter case, with or without its hyphen.")


class PairingSerializer(PlainSerializer):
    """A program that asks to act for a player."""

    user_code = serializers.CharField(source="shown_code")
    name = serializers.CharField(help_text="What the program calls itself.")
    scope = serializers.ChoiceField(PROGRAM_SCOPES)
    expires_at = serializers.DateTimeField()


class PairingsView(APIView):
    rate_limits = {"POST": GUESS_LIMITS}

    @extend_schema(request=ApprovalSerializer, responses=PairingSerializer)
    def post(self, request: Request) -> Response:
        """Let the program that shows this code act for you."""
        pairing = flow.approve(player_of(request), **validated(ApprovalSerializer, request.data))
        return Response(PairingSerializer(pairing).data)


class PairingView(APIView):
    rate_limits = {"GET": GUESS_LIMITS, "DELETE": GUESS_LIMITS}

    @extend_schema(responses=PairingSerializer)
    def get(self, request: Request, code: str) -> Response:
        """Which program is asking, and for what. Show this before asking for approval."""
        return Response(PairingSerializer(flow.find(player_of(request), code)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, code: str) -> Response:
        """Refuse the program."""
        flow.refuse(player_of(request), code)
        return Response(status=204)


def approval_page(request: HttpRequest) -> HttpResponseRedirect:
    """A short address to type, which leads to the browser client's page."""
    code = request.GET.get("code", "")[:100]
    return HttpResponseRedirect(f"/#/pair?{urlencode({'code': code})}" if code else "/#/pair")
