from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from api.caching import PublicAnswer, public_response
from api.fields import validated
from api.views import PublicView
from community import reports, site
from community.serializers import NewReportSerializer, ReportSerializer, SiteSerializer


class SiteView(PublicView):
    @extend_schema(responses=SiteSerializer)
    def get(self, request: Request) -> HttpResponse:
        """The site's name, contact and announcement, and whether anyone may sign up."""
        return public_response(
            request, lambda: PublicAnswer(SiteSerializer(site.stored()).data, 10, None)
        )


class ReportsView(APIView):
    # Guests are free, so a limit for each player alone would not stop a flood.
    rate_limits = {"POST": ["report", "report_address"]}

    @extend_schema(
        request=NewReportSerializer, responses={200: ReportSerializer, 201: ReportSerializer}
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Report a player to the moderators. A repeat of one that is still open is 200."""
        fields = validated(NewReportSerializer, request.data)
        report, created = reports.report(player_of(request), id, **fields)
        return Response(ReportSerializer(report).data, 201 if created else 200)
