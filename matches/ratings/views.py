from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from api.caching import PublicAnswer
from golf.modes import MATCH
from leaderboards.periods import Period
from leaderboards.spans import ALL
from leaderboards.views import board_query, board_response, read_page
from matches.ratings.board import show_ratings
from matches.ratings.serializers import RatingBoardQuery, RatingBoardSerializer


class RatingBoardView(APIView):
    permission_classes = (AllowAny,)
    scopes = {"GET": "read"}

    @extend_schema(
        operation_id="leaderboards_match_retrieve",
        parameters=[RatingBoardQuery],
        responses={200: RatingBoardSerializer, 304: None},
    )
    def get(self, request: Request) -> HttpResponse:
        """The ratings from quick matches, highest first. `score` is the rating."""
        return board_response(request, lambda: _read_ratings(request))


def _read_ratings(request: Request) -> PublicAnswer:
    query, period = board_query(request, RatingBoardQuery), Period(ALL)
    board, page, more = read_page(request, query, MATCH, period)
    return PublicAnswer(show_ratings(board, period, page, more), 1, None)
