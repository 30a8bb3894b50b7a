"""The holes' three views serve both /daily and /medal; the URLconf gives each its mode."""

from itertools import islice
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from api.caching import PublicAnswer, public_response
from api.cursors import PageQuery, next_url, read_cursor
from api.fields import validated
from api.views import PublicView
from daily import holes, honours
from daily.models import Hole
from daily.serializers import ClubHonourListSerializer, HoleSerializer
from golf.calendar import read_date
from golf.modes import DAILY, Mode
from golf.serializers import GameSerializer, show_game
from leaderboards.clubs import membership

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
    scopes = {"POST": "play"}

    @extend_schema(
        parameters=[DAY], request=None, responses={200: GameSerializer, 201: GameSerializer}
    )
    def post(self, request: Request, day: str) -> Response:
        """Start a game on a day's hole (201), or resume yours (200).

        The daily hole can be tried again and again. The Medal is one attempt, with its own order
        of the stock. If none can be proved just now it is `unavailable`, which spends no attempt.
        """
        game, created = holes.start_game(player_of(request), _hole(self.mode, day))
        return Response(show_game(game), 201 if created else 200)


class ClubHonoursView(APIView):
    scopes = {"GET": "read"}

    @extend_schema(parameters=[PageQuery], responses=ClubHonourListSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """The champions of a club that you are in: its final weeks and months, newest first.

        A season counts those who were members when its last hole closed.
        """
        query = validated(PageQuery, request.query_params)
        start = read_cursor(query["cursor"], "honours") if "cursor" in query else None
        club, limit = membership.own_club(player_of(request), id), query["limit"]
        seasons = honours.seasons_of(club)
        if start:
            age, board = start
            seasons = [season for season in seasons if season.order >= (int(age), board)]
        found = list(islice(honours.club_honours(club, seasons), limit + 1))
        more = next_url(request, "honours", found[-1].season.order) if len(found) > limit else None
        return Response(ClubHonourListSerializer({"results": found[:limit], "next": more}).data)


def _hole(mode: Mode, day: str) -> Hole:
    if day == "today":
        return holes.opened_hole(mode, None)
    if (date := read_date(day)) is None:
        raise NotFound(_("A day is `today` or a real date, YYYY-MM-DD."))
    return holes.opened_hole(mode, date)
