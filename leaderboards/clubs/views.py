from itertools import accumulate
from typing import Any
from uuid import UUID

from django.db.models import Count, OuterRef, QuerySet, Subquery
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from api.cursors import next_url
from api.fields import validated
from api.pagination import NewestFirst
from api.views import PublicView
from leaderboards.clubs import membership
from leaderboards.clubs.invitations import invited_to
from leaderboards.clubs.serializers import (
    ClubInvitationSerializer,
    ClubNameSerializer,
    ClubSerializer,
    InviteSerializer,
    show_clubs,
)
from leaderboards.models import Club, Membership

MEMBERS_PER_PAGE = 5000


class ClubPages(NewestFirst):
    """Each club lists all its members, so a page of large clubs ends before its `limit`."""

    def paginate_queryset(  # type: ignore[override]
        self, queryset: QuerySet[Any], request: Request, view: Any = None
    ) -> list[Any]:
        members = Membership.objects.filter(club=OuterRef("pk")).values("club")
        size = Subquery(members.annotate(size=Count("pk")).values("size"))
        clubs = super().paginate_queryset(queryset.annotate(size=size), request, view)
        totals = accumulate(club.size for club in clubs)
        page = clubs[: sum(total <= MEMBERS_PER_PAGE for total in totals)]
        if len(page) < len(clubs):
            self.next = next_url(request, type(view).__name__, [page[-1].created_at, page[-1].pk])
        return page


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
        return self.get_paginated_response(show_clubs(list(page or []), player))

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

        An owner who leaves passes the club to its longest-standing member who can act.
        """
        membership.remove_member(player_of(request), id, player)
        return Response(status=204)
