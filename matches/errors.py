"""The ways in which a match refuses a request, beyond those of any game."""

from rest_framework.exceptions import APIException


class Conflict(APIException):
    status_code = 409
    default_code = "conflict"


class TooManyMatches(APIException):
    status_code = 429
    default_code = "rate_limited"
    wait = 60
