"""Refusals that any layer may raise."""

from django.conf import settings
from rest_framework.exceptions import APIException, AuthenticationFailed, ParseError

SERVER_BUSY = "The server is busy. Try again shortly."
SOLVER_BUSY = "The solver is busy. Try again shortly."


class PlayerGone(AuthenticationFailed):
    default_detail = "This account has been deleted."


class Unavailable(APIException):
    status_code = 503
    default_code = "unavailable"
    wait = 2


class BodyTooSlow(ParseError):
    status_code = 408


class TooLarge(APIException):
    status_code = 413
    default_code = "too_large"
    default_detail = f"The body is over {settings.API_BODY_LIMIT // 1024} KiB."
