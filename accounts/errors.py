"""The ways in which an account refuses a request."""

from django.utils.translation import gettext_lazy
from rest_framework.exceptions import APIException, PermissionDenied


class NameTaken(APIException):
    status_code = 409
    default_code = "name_taken"
    default_detail = gettext_lazy("That name, or one that looks like it, is taken.")


class OutOfScope(PermissionDenied):
    default_detail = gettext_lazy("This program was not given the right to do that.")


class Banned(PermissionDenied):
    default_detail = gettext_lazy("This account is banned.")
