"""Refusals that any layer may raise."""

from django.conf import settings
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy
from rest_framework.exceptions import APIException, AuthenticationFailed, ParseError

SERVER_BUSY = gettext_lazy("The server is busy. Try again shortly.")
SOLVER_BUSY = gettext_lazy("The solver is busy. Try again shortly.")


class PlayerGone(AuthenticationFailed):
    default_detail = gettext_lazy("This account has been deleted.")


class Unavailable(APIException):
    status_code = 503
    default_code = "unavailable"
    wait = 2


class BodyTooSlow(ParseError):
    status_code = 408


class TooLarge(APIException):
    status_code = 413
    default_code = "too_large"
    default_detail = format_lazy(
        gettext_lazy("The body is over {n} KiB."), n=settings.API_BODY_LIMIT // 1024
    )
