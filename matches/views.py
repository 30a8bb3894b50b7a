import hashlib
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import HttpResponse, HttpResponseNotModified
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework.exceptions import NotFound
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of, sees_invite_codes, viewer_of
from api import arrivals
from api.caching import client_has
from api.cursors import PageQuery, next_url, read_cursor
from api.fields import read_id, validated
from api.rendering import to_json
from api.streams import Viewer, stream_response
from api.throttling import address_of
from golf.inputs import SaveMovesSerializer
from golf.modes import MatchOptions
from golf.serializers import GameSerializer, show_game
from leaderboards.clubs import membership
from matches import hosting, inputs, lobby, playing, quick, watching
from matches.changing import after_bots
from matches.models import UNFINISHED, Match, MatchStatus
from matches.reading import NO_SUCH_MATCH
from matches.serializers import (
    MatchInvitationSerializer,
    MatchPlayerListSerializer,
    MatchSerializer,
)
from matches.snapshots import (
    Shown,
    invitation,
    page_of_players,
    snapshot_for,
    snapshots,
    without_invite_code,
)

READ_AND_PLAY = {"GET": "read", "POST": "play", "PATCH": "play", "DELETE": "play"}
BOT = OpenApiParameter("bot", str, "path", enum=MatchOptions.bots)


def viewer(request: Request) -> Viewer:
    player = viewer_of(request)
    return Viewer(player.pk if player else None, sees_invite_codes(request))


def shown(request: Request, match: Match) -> Shown:
    snapshot = snapshot_for(match, viewer(request).player)
    if snapshot is None:
        raise NotFound(NO_SUCH_MATCH)
    return snapshot if sees_invite_codes(request) else without_invite_code(snapshot)


class MatchApiView(APIView):
    scopes = READ_AND_PLAY


class NewMatchView(MatchApiView):
    rate_limits = {"POST": ["new_match"]}

    @extend_schema(request=inputs.NewMatchSerializer, responses={201: MatchSerializer})
    def post(self, request: Request) -> Response:
        """Open a match, as its host."""
        choices = validated(inputs.NewMatchSerializer, request.data)
        state = lobby.create_match(player_of(request), address_of(request), **choices)
        return Response(shown(request, state.match), 201)


class JoinMatchView(MatchApiView):
    rate_limits = {"POST": ["match_invite_address"]}

    @extend_schema(request=inputs.JoinMatchSerializer, responses=MatchSerializer)
    def post(self, request: Request) -> Response:
        """Join by invite code. A started match is `closed`, and a full one `conflict`."""
        match_id = lobby.invited_to(**validated(inputs.JoinMatchSerializer, request.data))
        return Response(shown(request, lobby.join(player_of(request), match_id).match))


class InvitationView(MatchApiView):
    permission_classes = (AllowAny,)
    rate_limits = {"GET": ["match_invite_address"]}

    @extend_schema(responses=MatchInvitationSerializer)
    def get(self, request: Request, code: str) -> Response:
        """What an invite code leads to, for someone who has not yet joined."""
        return Response(invitation(watching.look(lobby.invited_to(code))))


class QuickMatchView(MatchApiView):
    rate_limits = {"POST": ["new_match"]}

    @extend_schema(request=None, responses={200: MatchSerializer, 201: MatchSerializer})
    def post(self, request: Request) -> Response:
        """Join a waiting player near your rating (200), or open a rated match and wait (201).

        Asking again gives the same match. If you are later paired with another who waits, your
        match's address may answer with theirs, under its own `id`.
        """
        state, is_new = quick.find_match(player_of(request), address_of(request))
        return Response(shown(request, state.match), 201 if is_new else 200)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """End your search. It never concedes: if you have just been paired, it is `conflict`."""
        quick.end_search(player_of(request))
        return Response(status=204)


class MatchView(MatchApiView):
    permission_classes = (IsAuthenticatedOrReadOnly,)
    rate_limits = {"PATCH": ["new_match"]}

    @extend_schema(responses={200: MatchSerializer, 304: None})
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """A match that you or your club are in, or any finished one."""
        match = watching.look(id)
        snapshot = shown(request, match)
        if player := viewer_of(request):
            if match.is_lobby:
                hosting.call_the_roll({match.pk: [player.pk]})
            if match.watched_at:
                quick.note_watching(match, [player.pk])
        timeless = to_json(snapshot | {"now": None})
        etag = f'W/"{hashlib.sha256(timeless).hexdigest()[:32]}"'
        if client_has(request, etag):
            return HttpResponseNotModified(headers={"ETag": etag})
        return Response(snapshot, headers={"ETag": etag})

    @extend_schema(request=inputs.MatchChangeSerializer, responses=MatchSerializer)
    def patch(self, request: Request, id: UUID) -> Response:
        """Rename or move an open match, as its host or an organiser of its club."""
        changes = validated(inputs.MatchChangeSerializer, request.data)
        return Response(shown(request, hosting.change(player_of(request), id, **changes).match))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """Cancel an open match, as its host or an organiser of its club."""
        hosting.cancel(player_of(request), id)
        return Response(status=204)


class MatchPlayersView(MatchApiView):
    permission_classes = (AllowAny,)

    @extend_schema(parameters=[PageQuery], responses=MatchPlayerListSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Everyone in a match that you can see, leaders first. Each card may change the order."""
        query, match = validated(PageQuery, request.query_params), watching.look(id)
        shown(request, match)
        after = list(map(int, read_cursor(query["cursor"], "seats"))) if "cursor" in query else None
        limit = query["limit"]
        rows = page_of_players(match, viewer(request).player, after, limit + 1)
        more = next_url(request, "seats", rows[limit - 1][0].rank_order) if rows[limit:] else None
        return Response({"results": [row for _, row in rows[:limit]], "next": more})


class MatchEventsView(MatchApiView):
    permission_classes = (AllowAny,)

    @extend_schema(responses={(200, "text/event-stream"): MatchSerializer, 204: None})
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """Server-sent events: the match at once, and again after changes. Reconnect if it ends.

        It is 204 if nothing more can happen, and `Last-Event-ID` names the last event.
        """
        return stream_response(request, id, viewer(request), watching.snapshot_of)


class StartMatchView(MatchApiView):
    @extend_schema(request=None, responses=MatchSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Start a match that you host. With fewer than two players that is `conflict`."""
        return Response(shown(request, hosting.start(player_of(request), id).match))


class MatchBotsView(MatchApiView):
    @extend_schema(request=inputs.AddBotSerializer, responses=MatchSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Add a bot to an open match that you host. A quick match then starts, unrated."""
        bot = validated(inputs.AddBotSerializer, request.data)
        return Response(shown(request, hosting.add_bot(player_of(request), id, **bot).match))


class MatchBotView(MatchApiView):
    @extend_schema(parameters=[BOT], responses={204: None})
    def delete(self, request: Request, id: UUID, bot: str) -> Response:
        """Take one bot of this name out of an open match that you host."""
        hosting.remove_bot(player_of(request), id, bot)
        return Response(status=204)


class MatchPlayerView(MatchApiView):
    @extend_schema(operation_id="matches_players_remove", responses={204: None})
    def delete(self, request: Request, id: UUID, player: str) -> Response:
        """Remove someone from an open match that you host. They cannot join it again."""
        hosting.remove_player(player_of(request), id, read_id(player))
        return Response(status=204)


class LeaveMatchView(MatchApiView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """Leave a match. Once it has started, that concedes it."""
        lobby.leave(player_of(request), id)
        return Response(status=204)


class RematchView(MatchApiView):
    rate_limits = {"POST": ["new_match"]}

    @extend_schema(request=None, responses={200: MatchSerializer, 201: MatchSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Open an unrated match with the same settings (201), or join the one opened (200)."""
        state, is_new = lobby.rematch(player_of(request), id, address_of(request))
        return Response(shown(request, state.match), 201 if is_new else 200)


class MovesView(APIView):
    """It saves every kind of game, and is here because a match's need their match."""

    scopes = {"PUT": "play"}

    @extend_schema(request=SaveMovesSerializer, responses=GameSerializer)
    def put(self, request: Request, id: UUID) -> Response:
        """Save the whole line so far; undo is a shorter line.

        Another line with a stale `version` is `conflict`. In the Medal a line must keep the saved
        one through its last `D` and may add one `D`, as its last move; anything else is `sealed`.
        In a match it may add no `D`, and after `ready` or the turn another line is `conflict`.
        """
        line = validated(SaveMovesSerializer, request.data)
        with arrivals.in_hand(request.META):
            game = playing.save_moves(player_of(request), id, **line)
        return Response(show_game(game))


class ReadyView(MatchApiView):
    @extend_schema(request=inputs.ReadySerializer, responses=MatchSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Save your line in a match, and commit to it. Sending it again is safe.

        A line with a `D` of your own is `sealed`. Another line after this one, or one that the
        turn overtook, is `conflict`. After the last card, one that stops short is `unfinished`.
        """
        line = validated(inputs.ReadySerializer, request.data)
        with arrivals.in_hand(request.META):
            match = playing.declare_ready(player_of(request), id, **line)
        return Response(shown(request, after_bots(match)))


@extend_schema_view(get=extend_schema(parameters=[inputs.MatchListQuery]))
class MatchListView(ListAPIView[Match]):
    queryset = Match.objects.none()
    serializer_class = MatchSerializer
    newest_by = "created_at"
    scopes = READ_AND_PLAY

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        statuses = validated(inputs.MatchListQuery, request.query_params).get("status")
        abandoned_search = Q(status=MatchStatus.CANCELLED, invite_code=None, hole=None)
        listed = self.get_queryset().exclude(abandoned_search).only("created_at")
        if statuses:
            listed = listed.filter(status__in=statuses)
            if statuses <= set(UNFINISHED):
                listed = listed.filter(finished_at=None)  # An index holds just these.
        page = self.paginate_queryset(listed) or []
        player, matches = player_of(request).pk, watching.look_at_many([each.pk for each in page])
        views = [(each, [player]) for each in matches if not statuses or each.status in statuses]
        found = [each[player] for _, each in snapshots(views) if each]
        return self.get_paginated_response(
            found if sees_invite_codes(request) else list(map(without_invite_code, found))
        )


class MyMatchesView(MatchListView):
    """Your matches, newest first."""

    def get_queryset(self) -> QuerySet[Match]:
        return Match.objects.filter(seats__player=player_of(self.request))


class ClubMatchesView(MatchListView):
    """The matches and tee times of a club that you are in, newest first."""

    def get_queryset(self) -> QuerySet[Match]:
        return membership.own_club(player_of(self.request), self.kwargs["id"]).matches.all()
