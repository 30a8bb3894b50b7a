from uuid import UUID

from django.conf import settings
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of, viewer_of
from api.caching import PublicAnswer, public_response
from api.fields import validated
from api.views import PublicView
from golf import games, inputs, rounds, serializers
from golf.coaching import hints, reviews
from golf.coaching.serializers import ReviewQuery, show_reason
from golf.engine import RULE_SETS
from golf.modes import MODES, MatchOptions
from golf.serializers import GameSerializer, RoundSerializer, show_game


class ModesView(PublicView):
    @extend_schema(responses={200: serializers.CatalogueSerializer, 304: None})
    def get(self, request: Request) -> HttpResponse:
        """The modes and rule sets, so that no client need hard-code a rule."""

        def build() -> PublicAnswer:
            catalogue = {
                "modes": MODES.values(),
                "matches": MatchOptions(),
                "rules": RULE_SETS,
                "recovery": settings.GOLF_RECOVERY,
            }
            return PublicAnswer(serializers.CatalogueSerializer(catalogue).data, 300, None)

        return public_response(request, build)


class NewGameView(APIView):
    scopes = {"POST": "play"}
    rate_limits = {"POST": ["new_game"]}

    @extend_schema(request=inputs.NewGameSerializer, responses={201: GameSerializer})
    def post(self, request: Request) -> Response:
        """Start an Easy, Hard or practice game. A shared hole that is not final is `sealed`."""
        choices = validated(inputs.NewGameSerializer, request.data)
        return Response(show_game(games.start_game(player_of(request), **choices)), 201)


class GameView(APIView):
    scopes = {"GET": "read"}
    permission_classes = (AllowAny,)

    @extend_schema(responses=GameSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Your own game, or anyone's once it is finished and, for a shared hole, final."""
        return Response(show_game(games.readable_game(viewer_of(request), id, of_bots=True)))


class HintView(APIView):
    scopes = {"POST": "play"}
    rate_limits = {"POST": ["hint"]}

    @extend_schema(request=inputs.AskHintSerializer, responses=serializers.HintSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """The best move, for strokes or points, judged by what the player can see."""
        line = validated(inputs.AskHintSerializer, request.data)
        hint = hints.hint_for(games.own_game(player_of(request), id), **line)
        return Response({"move": hint.move, **show_reason(hint.why)})


class ReviewView(APIView):
    scopes = {"GET": "read"}
    permission_classes = (AllowAny,)
    rate_limits = {"GET": ["review"]}

    @extend_schema(parameters=[ReviewQuery], responses=serializers.ReviewSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Where a hole got away. `sealed` until it is finished and, if others have its deal, final.

        A Medal's stock is the game's own, so its player can read the review at once.
        """
        query = validated(ReviewQuery, request.query_params)
        review = reviews.review_of(games.readable_game(viewer_of(request), id), **query)
        return Response(serializers.ReviewSerializer(review).data)


class NewRoundView(APIView):
    scopes = {"POST": "play"}
    rate_limits = {"POST": ["new_game"]}

    @extend_schema(request=inputs.NewRoundSerializer, responses={201: RoundSerializer})
    def post(self, request: Request) -> Response:
        """Start a round of nine holes."""
        choices = validated(inputs.NewRoundSerializer, request.data)
        return Response(
            RoundSerializer(rounds.start_round(player_of(request), **choices)).data, 201
        )


class RoundView(APIView):
    scopes = {"GET": "read"}
    permission_classes = (AllowAny,)

    @extend_schema(responses=RoundSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """The scorecard of your own round, or of anyone's finished one."""
        return Response(RoundSerializer(rounds.readable_round(viewer_of(request), id)).data)


class RoundGamesView(APIView):
    scopes = {"POST": "play"}
    rate_limits = {"POST": ["new_game"]}

    @extend_schema(request=None, responses={200: GameSerializer, 201: GameSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Start the next hole (201), or resume the unfinished one (200)."""
        game, created = rounds.next_hole(player_of(request), id)
        return Response(show_game(game), 201 if created else 200)
