from datetime import date
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from accounts.models import Player
from api.caching import PublicAnswer, public_response
from api.cursors import next_url, read_cursor
from api.fields import validated
from api.views import PublicView
from daily.honours import titles_of
from golf.models import Game, Round
from golf.serializers import GameSerializer, RoundSerializer
from profiles.record import history
from profiles.record.days import days_of
from profiles.record.serializers import (
    DayListSerializer,
    DaysQuery,
    GamesQuery,
    HistoryQuery,
    PublicPlayerSerializer,
    StatisticsSerializer,
)
from profiles.record.statistics import statistics_of


class HistoryView(ListAPIView[Any]):
    newest_by = "started_at"
    scopes = {"GET": "read"}

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return list(filter(history.is_readable, super().paginate_queryset(queryset) or []))


@extend_schema(parameters=[GamesQuery])
class MyGamesView(HistoryView):
    """Your games, newest first."""

    queryset = Game.objects.none()
    serializer_class = GameSerializer

    def get_queryset(self) -> QuerySet[Game]:
        filters = validated(GamesQuery, self.request.query_params)
        unranked = filters.pop("unranked", None)
        games = history.games_of(player_of(self.request), **filters)
        return games.filter(unranked=unranked == "true") if unranked else games


@extend_schema(parameters=[HistoryQuery])
class MyRoundsView(HistoryView):
    """Your rounds, newest first."""

    queryset = Round.objects.none()
    serializer_class = RoundSerializer

    def get_queryset(self) -> QuerySet[Round]:
        filters = validated(HistoryQuery, self.request.query_params)
        return history.rounds_of(player_of(self.request), **filters)


class StatisticsView(APIView):
    scopes = {"GET": "read"}

    @extend_schema(responses=StatisticsSerializer)
    def get(self, request: Request) -> Response:
        """Your record in each mode, and your streaks."""
        return Response(StatisticsSerializer(statistics_of(player_of(request))).data)


class MyDaysView(APIView):
    scopes = {"GET": "read"}

    @extend_schema(parameters=[DaysQuery], responses=DayListSerializer)
    def get(self, request: Request) -> Response:
        """The days on which you played a shared hole, newest first, with your score and rank."""
        query = validated(DaysQuery, request.query_params)
        first, last, limit = query.get("from", date.min), query.get("to", date.max), query["limit"]
        if "cursor" in query:
            last = min(last, date.fromisoformat(read_cursor(query["cursor"], "days")[0]))
        found = days_of(player_of(request), first, last, limit + 1)
        days = [{"date": day, **results} for day, results in found.items()]
        more = next_url(request, "days", [days[limit]["date"]]) if len(days) > limit else None
        return Response(DayListSerializer({"results": days[:limit], "next": more}).data)


class PlayerView(PublicView):
    rate_limits = {"GET": ["player_page"]}

    @extend_schema(responses={200: PublicPlayerSerializer, 304: None})
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """A player's public record. It may be two seconds old. A banned player has none."""

        def build() -> PublicAnswer:
            player = Player.objects.filter(pk=id, banned=False).first()
            if player is None:
                raise NotFound(_("There is no such player."))
            about = {"player": player, "joined_at": player.joined_at, "honours": titles_of(player)}
            return PublicAnswer(PublicPlayerSerializer(about | statistics_of(player)).data, 1, None)

        return public_response(request, build)
