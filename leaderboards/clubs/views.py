from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from api.fields import validated
from leaderboards.clubs import membership
from leaderboards.models import Club
from leaderboards.serializers import ClubNameSerializer, ClubSerializer, InviteSerializer


class ClubsView(ListAPIView[Club]):
    """Your clubs, newest first."""

    queryset = Club.objects.none()
    serializer_class = ClubSerializer
    newest_by = "created_at"
    rate_limits = {"POST": ["new_club"]}

    def get_queryset(self) -> QuerySet[Club]:
        return membership.clubs_of(player_of(self.request))

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        # Members are read after the clubs, and one may have ended or been left in between.
        page: list[Club] = super().paginate_queryset(queryset) or []
        return [club for club in page if self.request.user in club.members]

    @extend_schema(request=ClubNameSerializer, responses={201: ClubSerializer})
    def post(self, request: Request) -> Response:
        """Found a private club of up to 500 players."""
        club = membership.create_club(
            player_of(request), **validated(ClubNameSerializer, request.data)
        )
        return Response(ClubSerializer(club).data, 201)


class JoinView(APIView):
    # Guests are free, so a limit for each player alone would not slow someone who guesses codes.
    rate_limits = {"POST": ["invite", "invite_address"]}

    @extend_schema(request=InviteSerializer, responses=ClubSerializer)
    def post(self, request: Request) -> Response:
        """Join by invite code. An unknown code is `not_found`, a full club `club_full`."""
        club = membership.join(player_of(request), **validated(InviteSerializer, request.data))
        return Response(ClubSerializer(club).data)


class ClubView(APIView):
    @extend_schema(responses=ClubSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A club that you are in."""
        return Response(ClubSerializer(membership.own_club(player_of(request), id)).data)

    @extend_schema(request=ClubNameSerializer, responses=ClubSerializer)
    def patch(self, request: Request, id: UUID) -> Response:
        """Rename a club that you own."""
        club = membership.rename(
            player_of(request), id, **validated(ClubNameSerializer, request.data)
        )
        return Response(ClubSerializer(club).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """End a club that you own."""
        membership.end(player_of(request), id)
        return Response(status=204)


class InviteView(APIView):
    @extend_schema(request=None, responses=ClubSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Renew the invite code of a club that you own. The old one stops working."""
        return Response(ClubSerializer(membership.renew_invite(player_of(request), id)).data)


class MemberView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID, player: str) -> Response:
        """Leave (your own id, or `me`), or as the owner remove someone.

        An owner who leaves passes the club to its longest-standing member.
        """
        membership.remove_member(player_of(request), id, player)
        return Response(status=204)
