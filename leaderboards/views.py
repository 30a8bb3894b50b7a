from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import NotAuthenticated, NotFound
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of, viewer_of
from api.caching import PublicAnswer, public_response
from api.cursors import next_url, read_cursor
from api.fields import read_id, validated
from golf.coaching.foresight import note_looking_ahead
from golf.inputs import SubmitScoreSerializer
from golf.modes import MODES, RANKED_MODES, Mode
from golf.serializers import show_game
from leaderboards import periods
from leaderboards.boards import Board, ClubBoard, Page
from leaderboards.clubs import membership
from leaderboards.serializers import (
    BoardQuery,
    BoardSerializer,
    ScoredGameSerializer,
)
from leaderboards.showing import show_board
from leaderboards.spans import board_name
from leaderboards.sql import read_place
from leaderboards.submitting import submit_score


class ScoreView(APIView):
    scopes = {"POST": "play"}

    @extend_schema(
        request=SubmitScoreSerializer,
        responses={200: ScoredGameSerializer, 201: ScoredGameSerializer},
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Finish a game. The server replays the line, works out the score and ranks it.

        The same line again is 200 with the same result; another is `already_finished`.
        """
        line = validated(SubmitScoreSerializer, request.data)
        knew_stock = line.pop("knew_stock", False)
        submission = submit_score(player_of(request), id, **line)
        if knew_stock:
            note_looking_ahead(submission.game)
        body = {
            **show_game(submission.game),
            "standing": submission.standing and vars(submission.standing),
            "week": submission.week and vars(submission.week),
        }
        return Response(body, 201 if submission.is_new else 200)


class BoardView(APIView):
    permission_classes = (AllowAny,)
    scopes = {"GET": "read"}
    hole_period: periods.HolePeriod | Any = None  # Given by the URLconf.

    @extend_schema(
        parameters=[BoardQuery, OpenApiParameter("mode", str, "path", enum=RANKED_MODES)],
        responses={200: BoardSerializer, 304: None},
    )
    def get(self, request: Request, mode: str) -> HttpResponse:
        """A leaderboard. With a token it is never stale; without, it may be two seconds old."""
        if mode not in RANKED_MODES:
            raise NotFound(_("The ranked modes are {modes}.").format(modes=", ".join(RANKED_MODES)))
        return board_response(request, lambda: self.read(request, MODES[mode]))

    def read(self, request: Request, mode: Mode) -> PublicAnswer:
        query = board_query(request, BoardQuery)
        period = periods.resolve(mode, query.get("period"), self.hole_period)
        board, page, more = read_page(request, query, mode, period)
        return PublicAnswer(show_board(board, period, page, more), 1, period.changes_at)


def board_response(request: Request, read: Callable[[], PublicAnswer]) -> HttpResponse:
    """Only those who have no token share a cached answer."""
    if request.user:
        return Response(read().data)
    response = public_response(request, read)
    patch_vary_headers(response, ["Authorization"])
    return response


def board_query(request: Request, form: type[BoardQuery]) -> dict[str, Any]:
    query = validated(form, request.query_params)
    if viewer_of(request) is None and ("around" in query or "club" in query):
        raise NotAuthenticated("`around` and `club` need a token.")
    return query


def read_page(
    request: Request, query: dict[str, Any], mode: Mode, period: periods.Period
) -> tuple[Board, Page, str | None]:
    """The board and the page that a query asks for, and the URL of the next page."""
    name, viewer = board_name(mode, period.label), viewer_of(request)
    after = read_place(read_cursor(query["cursor"], name)) if "cursor" in query else None
    if viewer and "club" in query:
        club = membership.own_club(viewer, read_id(query["club"]))
        board: Board = ClubBoard(mode, period, club)
    else:
        board = Board(mode, period.label)

    me, around = viewer.pk if viewer else None, "around" in query and after is None
    page = board.page(query["limit"], after, me, around)
    # `period` is pinned so that paging through "today" survives midnight.
    more = next_url(request, name, page.rows[-1].place, period=period.label) if page.more else None
    return board, page, more
