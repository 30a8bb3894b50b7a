import hashlib
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseNotModified
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of, viewer_of
from api.caching import client_has
from api.fields import validated
from api.rendering import to_json
from api.streams import stream_response
from api.throttling import address_of
from golf.inputs import SaveMovesSerializer
from golf.serializers import GameSerializer, show_game
from leaderboards.clubs import membership
from matches import inputs, lobby, playing, quick, watching
from matches.models import Match
from matches.reading import NO_SUCH_MATCH
from matches.serializers import MatchInvitationSerializer, MatchSerializer
from matches.snapshots import Shown, invitation, snapshot_for, snapshots

READ_AND_PLAY = {"GET": "read", "POST": "play", "DELETE": "play"}


def shown(request: Request, match: Match) -> Shown:
    viewer = viewer_of(request)
    snapshot = snapshot_for(match, viewer.pk if viewer else None)
    if snapshot is None:
        raise NotFound(NO_SUCH_MATCH)
    return snapshot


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


class MatchView(MatchApiView):
    permission_classes = (AllowAny,)

    @extend_schema(responses={200: MatchSerializer, 304: None})
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """A match that you or your club are in, or any finished one."""
        match = watching.look(id)
        snapshot = shown(request, match)
        if match.watched_at and (viewer := viewer_of(request)):
            quick.note_watching(match, [viewer.pk])
        timeless = to_json(snapshot | {"now": None})
        etag = f'W/"{hashlib.sha256(timeless).hexdigest()[:32]}"'
        if client_has(request, etag):
            return HttpResponseNotModified(headers={"ETag": etag})
        return Response(snapshot, headers={"ETag": etag})


class MatchEventsView(MatchApiView):
    permission_classes = (AllowAny,)

    @extend_schema(responses={(200, "text/event-stream"): MatchSerializer})
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """Server-sent events: the match at once, and again after changes. Reconnect if it ends."""
        return stream_response(request, id, watching.snapshot_of)


class StartMatchView(MatchApiView):
    @extend_schema(request=None, responses=MatchSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Start a match that you host. With fewer than two players that is `conflict`."""
        return Response(shown(request, lobby.start(player_of(request), id).match))


class MatchBotsView(MatchApiView):
    @extend_schema(request=inputs.AddBotSerializer, responses=MatchSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Add a bot to an open match that you host. A quick match then starts, unrated."""
        bot = validated(inputs.AddBotSerializer, request.data)
        return Response(shown(request, lobby.add_bot(player_of(request), id, **bot).match))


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
        return Response(show_game(playing.save_moves(player_of(request), id, **line)))


class ReadyView(MatchApiView):
    @extend_schema(request=inputs.ReadySerializer, responses=MatchSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Save your line in a match, and commit to it. Sending it again is safe.

        A line with a `D` of your own is `sealed`. Another line after this one, or one that the
        turn overtook, is `conflict`. After the last card, one that stops short is `unfinished`.
        """
        line = validated(inputs.ReadySerializer, request.data)
        return Response(shown(request, playing.declare_ready(player_of(request), id, **line)))


class MatchListView(ListAPIView[Match]):
    queryset = Match.objects.none()
    serializer_class = MatchSerializer
    newest_by = "created_at"
    scopes = READ_AND_PLAY

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        page = self.paginate_queryset(self.get_queryset().only("created_at")) or []
        viewer = player_of(request).pk
        matches = watching.look_at_many([match.pk for match in page])
        found = snapshots([(match, [viewer]) for match in matches])
        return self.get_paginated_response([each[viewer] for _, each in found if each])


class MyMatchesView(MatchListView):
    """Your matches, newest first."""

    def get_queryset(self) -> QuerySet[Match]:
        return Match.objects.filter(seats__player=player_of(self.request))


class ClubMatchesView(MatchListView):
    """The matches and tee times of a club that you are in, newest first."""

    def get_queryset(self) -> QuerySet[Match]:
        return membership.own_club(player_of(self.request), self.kwargs["id"]).matches.all()
