from rest_framework.request import Request
from rest_framework.views import APIView


class PublicView(APIView):
    """The same for everyone: a token is neither needed nor looked at."""

    authentication_classes = ()
    permission_classes = ()

    def get_authenticate_header(self, request: Request) -> str:
        return "Bearer"  # Without one, DRF turns a 401 into a 403.
