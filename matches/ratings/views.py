from datetime import datetime
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.cache import patch_vary_headers
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import viewer_of
from api.caching import PublicAnswer, public_response
from api.cursors import next_url, read_cursor
from api.fields import read_id, validated
from golf.modes import MATCH
from leaderboards.clubs import membership
from matches.models import Rating
from matches.ratings.board import RatingBoard
from matches.ratings.serializers import RatingBoardQuery, RatingBoardSerializer

LISTING = "ratings"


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
        if request.user:
            return Response(_read_board(request))
        response = public_response(request, lambda: PublicAnswer(_read_board(request), 1, None))
        patch_vary_headers(response, ["Authorization"])
        return response


def _read_board(request: Request) -> dict[str, Any]:
    query, viewer = validated(RatingBoardQuery, request.query_params), viewer_of(request)
    if viewer is None and ("around" in query or "club" in query):
        raise NotAuthenticated("`around` and `club` need a token.")
    club = None
    if viewer and "club" in query:
        club = membership.own_club(viewer, read_id(query["club"]))
    board, limit = RatingBoard(club), query["limit"]
    mine = board.find(viewer) if viewer else None

    last = None
    if "cursor" in query:
        value, at, player = read_cursor(query["cursor"], LISTING)
        last = Rating(value=int(value), changed_at=datetime.fromisoformat(at), pk=UUID(player))
    elif mine and "around" in query:
        last = board.start_around(mine, limit)
    rows, more = list(board.rows_after(last)[: limit + 1]), None
    if len(rows) > limit:
        last = rows[limit - 1]
        more = next_url(request, LISTING, [last.value, last.changed_at, last.pk])
    return {
        "mode": MATCH.name,
        "scoring": "rating",
        "period": "all",
        "closes_at": None,
        "final_at": None,
        "final": False,
        "voided": False,
        "players": sum(board.counts.values()),
        "results": [_entry(board, rating) for rating in rows[:limit]],
        "next": more,
        "me": mine and _entry(board, mine),
        "distribution": board.distribution,
    }


def _entry(board: RatingBoard, rating: Rating) -> dict[str, Any]:
    return {
        "rank": board.rank(rating),
        "player": {"id": rating.player_id, "username": rating.player.username},
        "score": rating.value,
        "achieved_at": rating.changed_at,
        "game": None,
        "round": None,
        "days": None,
        "provisional": rating.provisional,
        "played": rating.played,
    }
