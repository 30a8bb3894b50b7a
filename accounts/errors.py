"""Refusals that any layer may raise."""

from rest_framework.exceptions import APIException, AuthenticationFailed, PermissionDenied


class NameTaken(APIException):
    status_code = 409
    default_code = "name_taken"
    default_detail = "That name, or one that looks like it, is taken."


class Banned(PermissionDenied):
    default_detail = "This account is banned."


class PlayerGone(AuthenticationFailed):
    default_detail = "This account has been deleted."


class Unavailable(APIException):
    status_code = 503
    default_code = "unavailable"
    wait = 2
