"""The same three views serve /daily and /medal; the URLconf gives each its mode."""

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from api.caching import PublicAnswer, public_response
from api.views import PublicView
from daily import holes
from daily.models import Hole
from daily.serializers import HoleSerializer
from golf.calendar import read_date
from golf.modes import DAILY, Mode
from golf.serializers import GameSerializer, show_game

DAY = OpenApiParameter("day", str, "path", description="`today`, or a date as YYYY-MM-DD.")
HOLE_MAX_AGE = 60


class ArchiveView(PublicView, ListAPIView[Hole]):
    """Past days' holes, newest first."""

    mode = DAILY
    serializer_class = HoleSerializer
    newest_by = "date"

    def get_queryset(self) -> QuerySet[Hole]:
        return holes.past_holes(self.mode)


class HoleView(PublicView):
    mode = DAILY

    @extend_schema(parameters=[DAY], responses={200: HoleSerializer, 304: None})
    def get(self, request: Request, day: str) -> HttpResponse:
        """A day's hole. Its stock and solution show from `final_at`; a future date is 404."""

        def build() -> PublicAnswer:
            hole = _hole(self.mode, day)
            changes_at = hole.period.changes_at
            return PublicAnswer(HoleSerializer(hole).data, HOLE_MAX_AGE, changes_at)

        return public_response(request, build)


class HoleGamesView(APIView):
    mode = DAILY
    rate_limits = {"POST": ["new_game"]}

    @extend_schema(
        parameters=[DAY], request=None, responses={200: GameSerializer, 201: GameSerializer}
    )
    def post(self, request: Request, day: str) -> Response:
        """Start a game on a day's hole (201), or resume yours (200).

        The daily hole can be tried again and again. The Medal is one attempt, for full accounts.
        """
        game, created = holes.start_game(player_of(request), _hole(self.mode, day))
        return Response(show_game(game), 201 if created else 200)


def _hole(mode: Mode, day: str) -> Hole:
    if day == "today":
        return holes.opened_hole(mode, None)
    if (date := read_date(day)) is None:
        raise NotFound("A day is `today` or a real date, YYYY-MM-DD.")
    return holes.opened_hole(mode, date)
