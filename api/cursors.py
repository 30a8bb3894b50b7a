"""Cursors for every list. They are signed, so a cursor can only be one that we handed out."""

from collections.abc import Sequence
from urllib.parse import urlencode

from django.core import signing
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from api.fields import PlainSerializer

DEFAULT_LIMIT, MAX_LIMIT = 50, 200


class PageQuery(PlainSerializer):
    limit = serializers.IntegerField(
        min_value=1, default=DEFAULT_LIMIT, help_text=f"More than {MAX_LIMIT} gives {MAX_LIMIT}."
    )
    cursor = serializers.CharField(required=False, help_text="Comes in a `next` URL.")

    def validate_limit(self, limit: int) -> int:
        return min(limit, MAX_LIMIT)


def next_url(request: Request, listing: str, last_row: Sequence[object], **pinned: str) -> str:
    """The URL of the page after `last_row`, with `pinned` parameters set."""
    cursor = _signer(listing).sign_object([str(value) for value in last_row])
    query = {**request.query_params.dict(), **pinned, "cursor": cursor}
    query.pop("around", None)
    return request.build_absolute_uri(f"{request.path}?{urlencode(sorted(query.items()))}")


def read_cursor(cursor: str, listing: str) -> list[str]:
    try:
        return list(_signer(listing).unsign_object(cursor))
    except signing.BadSignature:
        raise serializers.ValidationError({"cursor": [_("Not a cursor of this list.")]}) from None


def _signer(listing: str) -> signing.Signer:
    return signing.Signer(salt=f"cursor:{listing}")
