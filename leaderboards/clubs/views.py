from typing import Any
from uuid import UUID

from django.db.models import Count, OuterRef, QuerySet, Subquery
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of, sees_invite_codes
from api.fields import validated
from api.pagination import NewestFirstBySize
from api.views import PublicView
from leaderboards.clubs import joining, membership
from leaderboards.clubs.invitations import invited_to
from leaderboards.clubs.serializers import (
    ClubChangeSerializer,
    ClubInvitationSerializer,
    ClubNameSerializer,
    ClubSerializer,
    InviteSerializer,
    JoinRequestSerializer,
    RemovalQuery,
    RoleSerializer,
    show_clubs,
)
from leaderboards.models import Club, JoinRequest, Membership


def club_response(request: Request, club: Club, status: int = 200) -> Response:
    shown = show_clubs([club], player_of(request), sees_invite_codes(request))
    if not shown:
        raise NotFound(membership.NO_SUCH_CLUB)
    return Response(shown[0], status)


class ClubPages(NewestFirstBySize):
    """Each club lists all its members, so a page of large clubs ends before its `limit`."""

    most_in_a_page = 5000

    def size(self) -> Subquery:
        members = Membership.objects.filter(club=OuterRef("pk")).values("club")
        return Subquery(members.annotate(size=Count("pk")).values("size"))


class ClubsView(ListAPIView[Club]):
    queryset = Club.objects.none()
    pagination_class = ClubPages
    serializer_class = ClubSerializer
    newest_by = "created_at"
    rate_limits = {"POST": ["new_club"]}
    scopes = {"GET": "read"}

    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Your clubs, newest first. A page ends early rather than list over 5,000 members."""
        player = player_of(request)
        page = self.paginate_queryset(Club.objects.filter(memberships__player=player))
        shown = show_clubs(list(page or []), player, sees_invite_codes(request))
        return self.get_paginated_response(shown)

    @extend_schema(request=ClubNameSerializer, responses={201: ClubSerializer})
    def post(self, request: Request) -> Response:
        """Found a private club of up to 500 players."""
        club = membership.create_club(
            player_of(request), **validated(ClubNameSerializer, request.data)
        )
        return club_response(request, club, 201)


class JoinView(APIView):
    # Guests are free, so a limit for each player alone would not slow someone who guesses codes.
    rate_limits = {"POST": ["invite", "invite_address"]}

    @extend_schema(
        request=InviteSerializer, responses={200: ClubSerializer, 202: JoinRequestSerializer}
    )
    def post(self, request: Request) -> Response:
        """Join by invite code. An unknown code is `not_found`, a full club `club_full`.

        It is 202, and waits for an organiser, if the club asks for approval or once removed you.
        """
        joined = joining.join(player_of(request), **validated(InviteSerializer, request.data))
        if isinstance(joined, JoinRequest):
            return Response(JoinRequestSerializer(joined).data, 202)
        return club_response(request, joined)


class InvitationView(PublicView):
    rate_limits = {"GET": ["invite_address"]}

    @extend_schema(responses=ClubInvitationSerializer)
    def get(self, request: Request, code: str) -> Response:
        """The club that an invite code leads to. An unknown or renewed code is `not_found`."""
        return Response(
            ClubInvitationSerializer({"club": invited_to(Club.objects.all(), code)}).data
        )


class ClubView(APIView):
    scopes = {"GET": "read"}

    @extend_schema(responses=ClubSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A club that you are in."""
        return club_response(request, membership.own_club(player_of(request), id))

    @extend_schema(request=ClubChangeSerializer, responses=ClubSerializer)
    def patch(self, request: Request, id: UUID) -> Response:
        """Rename a club that you own, or set its language or whether joining needs approval."""
        changes = validated(ClubChangeSerializer, request.data)
        return club_response(request, membership.change(player_of(request), id, **changes))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """End a club that you own."""
        membership.end(player_of(request), id)
        return Response(status=204)


class InviteView(APIView):
    @extend_schema(request=None, responses=ClubSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Renew the invite code of a club that you own. The old one stops working."""
        return club_response(request, membership.renew_invite(player_of(request), id))


class MemberView(APIView):
    @extend_schema(request=RoleSerializer, responses=ClubSerializer)
    def patch(self, request: Request, id: UUID, player: str) -> Response:
        """As the owner, make or unmake an organiser, or hand the club over."""
        owner, role = player_of(request), validated(RoleSerializer, request.data)["role"]
        club = membership.set_role(owner, id, membership.named_player(owner, player), role)
        return club_response(request, club)

    @extend_schema(parameters=[RemovalQuery], responses={204: None})
    def delete(self, request: Request, id: UUID, player: str) -> Response:
        """Leave (your own id, or `me`), or as an organiser remove someone.

        An owner who leaves passes the club to its first organiser, or else to its
        longest-standing member.
        """
        caller, query = player_of(request), validated(RemovalQuery, request.query_params)
        membership.remove_member(caller, id, membership.named_player(caller, player), **query)
        return Response(status=204)


class RequestList(ListAPIView[JoinRequest]):
    queryset = JoinRequest.objects.select_related("club", "player").filter(player__banned=False)
    serializer_class = JoinRequestSerializer
    newest_by = "asked_at"
    scopes = {"GET": "read"}


class ClubRequestsView(RequestList):
    """For organisers: those who wait to join, newest first."""

    def filter_queryset(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        club = membership.organised_by(player_of(self.request), self.kwargs["id"], lock=False)
        return queryset.filter(club=club)


class OwnRequestsView(RequestList):
    """The clubs that you are waiting to join, newest first."""

    def filter_queryset(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(player=player_of(self.request))


class RequestView(APIView):
    @extend_schema(request=None, responses=ClubSerializer)
    def post(self, request: Request, id: UUID, player: str) -> Response:
        """As an organiser, admit someone who is waiting."""
        caller = player_of(request)
        club = joining.admit(caller, id, membership.named_player(caller, player))
        return club_response(request, club)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID, player: str) -> Response:
        """As an organiser refuse a request to join, or take back your own (`me`)."""
        caller = player_of(request)
        joining.refuse(caller, id, membership.named_player(caller, player))
        return Response(status=204)
