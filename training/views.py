from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from api.fields import validated
from training import marking, progress, serializers, showing


class NextPuzzleView(APIView):
    scopes = {"GET": "read"}
    rate_limits = {"GET": ["puzzle"]}

    @extend_schema(parameters=[serializers.NextPuzzleQuery], responses=serializers.PuzzleSerializer)
    def get(self, request: Request) -> Response:
        """Your own mistakes first, and then the stock. It is the same one until you answer it.

        It is `unavailable` in the first seconds of a new site, before there is a stock.
        """
        query = validated(serializers.NextPuzzleQuery, request.query_params)
        if "game" in query:
            puzzle = showing.puzzle_from(player_of(request), query["game"])
        else:
            puzzle = showing.next_puzzle(player_of(request), query.get("theme", ""))
        return Response(serializers.show_puzzle(puzzle))


class AnswersView(APIView):
    scopes = {"POST": "play"}
    rate_limits = {"POST": ["puzzle"]}

    @extend_schema(
        request=serializers.AnswerSerializer, responses={201: serializers.MarkSerializer}
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Answer a puzzle that you were shown. A later answer is marked, and changes nothing."""
        answer = validated(serializers.AnswerSerializer, request.data)
        mark = marking.mark(player_of(request), id, answer["moves"])
        return Response(serializers.show_mark(mark), 201)


class TrainingView(APIView):
    scopes = {"GET": "read"}

    @extend_schema(responses=serializers.TrainingSerializer)
    def get(self, request: Request) -> Response:
        """What each theme costs you in play, and how you do at its puzzles."""
        found = progress.progress_of(player_of(request))
        return Response(serializers.TrainingSerializer(found).data)
