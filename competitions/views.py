from typing import Any
from uuid import UUID

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from api.cursors import next_url, read_cursor
from api.fields import validated
from api.pagination import NewestFirstBySize
from competitions import access, entering, organising, settling
from competitions.inputs import (
    CompetitionChangeSerializer,
    CompetitionsQuery,
    NewCompetitionSerializer,
    NewEntrantSerializer,
    StandingsQuery,
)
from competitions.models import Competition, Entrant
from competitions.results import results_of
from competitions.serializers import CompetitionSerializer, CompetitionStandingsSerializer
from competitions.showing import show_competition, show_standings
from competitions.spreadsheet import standings_as_csv
from leaderboards.clubs import membership


def competition_response(request: Request, competition_id: UUID, status: int = 200) -> Response:
    player = player_of(request)
    return Response(show_competition(access.seen_by(player, competition_id), player), status)


class CompetitionPages(NewestFirstBySize):
    """Each competition's results are worked out, so a page of large ones ends early."""

    most_in_a_page = 1500

    def size(self) -> Subquery:
        entrants = Entrant.objects.filter(competition=OuterRef("pk")).values("competition")
        return Subquery(entrants.annotate(size=Count("pk")).values("size"))


class CompetitionList(ListAPIView[Competition]):
    queryset = Competition.objects.none()
    pagination_class = CompetitionPages
    serializer_class = CompetitionSerializer
    newest_by = "created_at"
    scopes = {"GET": "read"}

    def competitions(self) -> QuerySet[Competition]:
        raise NotImplementedError

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        query, competitions = (
            validated(CompetitionsQuery, request.query_params),
            self.competitions(),
        )
        listed = Competition.objects.with_status().filter(pk__in=competitions, **query)
        page = self.paginate_queryset(listed.select_related("club")) or []
        player = player_of(request)
        return self.get_paginated_response([show_competition(each, player) for each in page])


@extend_schema_view(get=extend_schema(parameters=[CompetitionsQuery]))
class OwnCompetitionsView(CompetitionList):
    """The competitions that you have entered in your clubs, newest first."""

    def competitions(self) -> QuerySet[Competition]:
        player = player_of(self.request)
        settling.settle(Competition.objects.filter(club__memberships__player=player))
        return entering.entered_by(player)


class ClubCompetitionsView(CompetitionList):
    rate_limits = {"POST": ["new_competition"]}

    def competitions(self) -> QuerySet[Competition]:
        club = membership.own_club(player_of(self.request), self.kwargs["id"])
        settling.settle(club.competitions.all())
        return club.competitions.all()

    @extend_schema(parameters=[CompetitionsQuery])
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """The competitions of a club that you are in, newest first."""
        return self.list(request)

    @extend_schema(request=NewCompetitionSerializer, responses={201: CompetitionSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """As an organiser, set up a league or a knock-out. Too many is `club_full`."""
        fields = validated(NewCompetitionSerializer, request.data)
        competition = organising.create(player_of(request), id, **fields)
        return competition_response(request, competition.pk, 201)


class CompetitionView(APIView):
    scopes = {"GET": "read"}

    @extend_schema(responses=CompetitionSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A competition of one of your clubs, with a knock-out's bracket."""
        return competition_response(request, id)

    @extend_schema(request=CompetitionChangeSerializer, responses=CompetitionSerializer)
    def patch(self, request: Request, id: UUID) -> Response:
        """As an organiser, change it. Once it has begun, all but its name and note is `closed`."""
        fields = validated(CompetitionChangeSerializer, request.data)
        organising.change(player_of(request), id, **fields)
        return competition_response(request, id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """As an organiser, cancel it and any knock-out that it feeds. A final one is `closed`."""
        organising.cancel(player_of(request), id)
        return Response(status=204)


class EntrantsView(APIView):
    @extend_schema(
        request=NewEntrantSerializer,
        responses={200: CompetitionSerializer, 201: CompetitionSerializer},
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Enter, or as an organiser enter a member. It is 200 if they were in already.

        A league takes entries until its last day closes, and a knock-out until it begins.
        """
        whom = validated(NewEntrantSerializer, request.data)
        is_new = entering.enter(player_of(request), id, whom.pop("player", None), **whom)
        return competition_response(request, id, 201 if is_new else 200)


class EntrantView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID, player: str) -> Response:
        """Withdraw (`me`), or as an organiser disqualify someone, also after the end."""
        caller = player_of(request)
        entering.take_out(caller, id, membership.named_player(caller, player))
        return Response(status=204)


class StandingsView(APIView):
    scopes = {"GET": "read"}

    @extend_schema(
        parameters=[StandingsQuery],
        responses={
            (200, "application/json"): CompetitionStandingsSerializer,
            (200, "text/csv"): OpenApiTypes.STR,
        },
    )
    def get(self, request: Request, id: UUID) -> HttpResponseBase:
        """The entrants, best first, each with their points by day."""
        query, player = validated(StandingsQuery, request.query_params), player_of(request)
        start = int(read_cursor(query["cursor"], "standings")[0]) if "cursor" in query else 0
        results = results_of(access.seen_by(player, id))
        if query["format"] == "csv":
            name = slugify(results.competition.name, allow_unicode=True) or "standings"
            return HttpResponse(
                standings_as_csv(results),
                content_type="text/csv; charset=utf-8",
                headers={"Content-Disposition": content_disposition_header(True, f"{name}.csv")},
            )
        end, own = start + query["limit"], results.standing_of(player.pk)
        page = results.standings[start:end]
        shown = show_standings(results, [*page, own] if own else page, player)
        more = next_url(request, "standings", [end]) if end < len(results.standings) else None
        return Response({"results": shown[: len(page)], "next": more, "me": own and shown[-1]})
