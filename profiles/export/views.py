from collections.abc import Iterator
from itertools import chain, islice

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.authentication import player_of
from languages import catalogues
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
        return StreamingHttpResponse(
            chain(first, _said_in(catalogues.current(), parts)), content_type="application/json"
        )


def _said_in(language: str, parts: Iterator[bytes]) -> Iterator[bytes]:
    """Each later part is made after the view has returned, and perhaps on another thread."""
    while True:
        with catalogues.speaking(language):
            part = next(parts, None)
        if part is None:
            return
        yield part
