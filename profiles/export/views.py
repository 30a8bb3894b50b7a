from itertools import chain, islice

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.authentication import player_of
from profiles.export.sections import sections_of
from profiles.export.serializers import ExportSerializer
from profiles.export.writing import json_parts


class ExportView(APIView):
    rate_limits = {"GET": ["export"]}

    @extend_schema(responses=ExportSerializer)
    def get(self, request: Request) -> HttpResponseBase:
        """Everything stored about you. A long record is sent as it is read."""
        parts = json_parts(ExportSerializer(), sections_of(player_of(request)))
        # Most records fit in one part, and need not queue with the long downloads.
        first = list(islice(parts, 2))
        if len(first) == 1:
            return HttpResponse(first[0], content_type="application/json")
        return StreamingHttpResponse(chain(first, parts), content_type="application/json")
