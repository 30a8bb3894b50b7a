"""A push as an HTTP request: RFC 8030, encrypted by RFC 8291 and signed by RFC 8292.

The libraries only encrypt and sign. `posting` sends it, with the checks that a webhook gets.
"""

import json
from datetime import datetime, timedelta

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode
from py_vapid import Vapid, jwt

from community.models import PushKey
from notifications.models import Reminder
from notifications.reminders.pushes import Payload

# The RFC allows a day at most, and the push service's clock may be behind ours.
SIGNATURE_LIFETIME = timedelta(hours=12)


def request_for(
    reminder: Reminder, payload: Payload, expires_at: datetime, key: PushKey, contact: str
) -> httpx.Request:
    """`contact` is where the push service can reach the operator."""
    now, url = timezone.now(), httpx.URL(reminder.endpoint)
    claims = {
        "aud": f"{url.scheme}://{url.netloc.decode()}",
        "exp": int((now + SIGNATURE_LIFETIME).timestamp()),
        "sub": contact or f"https://{httpx.URL(reminder.site_url).host}",
    }
    signature = jwt.sign(claims, Vapid.from_pem(key.private.encode()).private_key)
    body = http_ece.encrypt(
        json.dumps(payload._asdict()).encode(),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=urlsafe_base64_decode(reminder.p256dh),
        auth_secret=urlsafe_base64_decode(reminder.auth),
    )
    headers = {
        "Authorization": f"vapid t={signature}, k={key.public}",
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(max(0, int((expires_at - now).total_seconds()))),
        # Otherwise a sleeping phone may hold it back until the tee time has passed.
        "Urgency": "high",
    }
    return httpx.Request("POST", url, headers=headers, content=body)
