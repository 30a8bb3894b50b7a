"""A browser's side of Web Push, written from the RFCs and not with the server's libraries."""

import json
import os
import re

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode as decode
from django.utils.http import urlsafe_base64_encode as encode


def key_at(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class Browser:
    def __init__(self, endpoint):
        self.endpoint, self.auth = endpoint, os.urandom(16)
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.point = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )

    def subscription(self):
        keys = {"p256dh": encode(self.point), "auth": encode(self.auth)}
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": keys}

    def reminder(self, hour=18, time_zone="Europe/London"):
        return {"subscription": self.subscription(), "hour": hour, "time_zone": time_zone}

    def read(self, post):
        """RFC 8291, section 3.4, on the one record of RFC 8188."""
        assert post.headers["Content-Encoding"] == "aes128gcm"
        salt, senders, record = post.body[:16], post.body[21:86], post.body[86:]
        shared = self.key.exchange(ec.ECDH(), key_at(senders))
        about = b"WebPush: info\0" + self.point + senders
        material = HKDF(SHA256(), 32, self.auth, about).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return json.loads(padded[:-1])


def signed_claims(post, push_key):
    """RFC 8292: what a push service checks before it takes a push."""
    token, key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", post.headers["Authorization"]).groups()
    assert key == push_key
    header, claims, signature = token.split(".")
    assert json.loads(decode(header))["alg"] == "ES256"
    r, s = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
    signed = f"{header}.{claims}".encode()
    key_at(decode(key)).verify(encode_dss_signature(r, s), signed, ec.ECDSA(SHA256()))
    return json.loads(decode(claims))
