from uuid import UUID

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import viewer_of
from api.throttling import caller_of
from golf import games
from golf.coaching.analyses import analysis_of
from golf.coaching.foresight import knew_stock
from golf.coaching.serializers import AnalysisSerializer, WaitingSerializer

RETRY_SECONDS = 1


class AnalysisView(APIView):
    scopes = {"GET": "read"}
    permission_classes = (AllowAny,)
    rate_limits = {"GET": ["analysis"]}

    @extend_schema(
        responses={
            200: AnalysisSerializer,
            202: WaitingSerializer,
        }
    )
    def get(self, request: Request, id: UUID) -> Response:
        """Skill and luck in a finished game, judged by what its player could see.

        Its player can read it at once, or in a match when the hole has ended. Others can once the
        game is public. A game that is not finished is `unfinished`.
        After a 202, ask again when `Retry-After` says.
        """
        game = games.readable_game(viewer_of(request), id)
        analysis = analysis_of(game, caller_of(request))
        foresight = {"knew_stock": knew_stock(game)}
        if analysis:
            return Response(AnalysisSerializer(analysis).data | foresight)
        return Response(
            {"detail": _("The game is being analysed.")} | foresight,
            202,
            headers={"Retry-After": str(RETRY_SECONDS)},
        )
