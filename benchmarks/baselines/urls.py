from django.urls import path
from rest_framework.authentication import TokenAuthentication
from rest_framework.generics import CreateAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer, ModelSerializer
from rest_framework.views import APIView

from benchmarks.baselines.models import Note
from config import urls


class Constant(APIView):
    """C: a view that returns a constant."""

    authentication_classes = ()
    permission_classes = ()

    def get(self, request: Request) -> Response:
        return Response({"ok": True})


class NoteSerializer(ModelSerializer[Note]):
    class Meta:
        model = Note
        fields = ("id", "score")


class Write(CreateAPIView[Note]):
    """W: DRF's own token authentication and create view, with one INSERT."""

    authentication_classes = (TokenAuthentication,)
    serializer_class = NoteSerializer

    def perform_create(self, serializer: BaseSerializer[Note]) -> None:
        serializer.save(player=self.request.user)


# First, so that the baselines pay less for routing than any real route does.
urlpatterns = [
    path("api/v1/constant", Constant.as_view()),
    path("api/v1/write", Write.as_view()),
    *urls.urlpatterns,
]
