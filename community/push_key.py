"""The key that signs the site's pushes. Browsers take them from no other, so it never changes."""

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from community.models import PushKey


def push_key() -> PushKey:
    """It is made at the first start. It is in the database, and so in every backup."""
    return PushKey.objects.first() or PushKey.objects.get_or_create(pk=1, defaults=_new_key())[0]


def _new_key() -> dict[str, str]:
    pair = Vapid()
    pair.generate_keys()
    point = pair.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return {"private": pair.private_pem().decode(), "public": urlsafe_base64_encode(point)}
