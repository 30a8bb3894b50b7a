from functools import cache
from zoneinfo import available_timezones

from cryptography.hazmat.primitives.asymmetric import ec
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import gettext as _
from rest_framework import serializers

from api.fields import PlainSerializer, TextField, WholeNumberField
from notifications.models import Reminder

AUTH_BYTES = 16

_time_zones = cache(available_timezones)


class PushKeysSerializer(PlainSerializer):
    """What a push is encrypted with, so that only that browser can read it."""

    p256dh = TextField(max_length=88, help_text="The browser's P-256 public key, in base64url.")
    auth = TextField(max_length=24, help_text="Its secret of 16 bytes, in base64url.")

    def validate_p256dh(self, text: str) -> str:
        try:
            point = urlsafe_base64_decode(text)
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            raise serializers.ValidationError(_("That is not a P-256 public key.")) from None
        return text

    def validate_auth(self, text: str) -> str:
        try:
            is_right = len(urlsafe_base64_decode(text)) == AUTH_BYTES
        except ValueError:
            is_right = False
        if not is_right:
            raise serializers.ValidationError(
                _("Give {n} bytes in base64url.").format(n=AUTH_BYTES)
            )
        return text


class PushSubscriptionSerializer(PlainSerializer):
    """What a browser's `PushSubscription.toJSON()` gives."""

    endpoint = TextField(
        max_length=Reminder.ENDPOINT_LENGTH, help_text="It obeys the rules for a webhook's URL."
    )
    keys = PushKeysSerializer()
    expirationTime = serializers.FloatField(
        required=False, allow_null=True, help_text="Ignored: the push service says when it ends."
    )

    def validate_endpoint(self, url: str) -> str:
        if not url.isascii():  # Its index has a limit in bytes.
            raise serializers.ValidationError(_("Give the URL in ASCII, as a browser does."))
        return url


class NewReminderSerializer(PlainSerializer):
    """A browser to remind, and when."""

    subscription = PushSubscriptionSerializer()
    hour = WholeNumberField(min_value=0, max_value=23, help_text="In `time_zone`.")
    time_zone = TextField(help_text="An IANA name, such as `Europe/London`.")

    def validate_time_zone(self, name: str) -> str:
        if name not in _time_zones():
            raise serializers.ValidationError(_("Give an IANA time zone, such as Europe/London."))
        return name


class ReminderSerializer(PlainSerializer):
    """One browser's reminders. They end when it is signed out."""

    id = serializers.CharField()
    endpoint = serializers.CharField(help_text="The subscription's, by which a browser knows it.")
    device = serializers.CharField(source="token.name")
    hour = serializers.IntegerField()
    time_zone = serializers.CharField()
    created_at = serializers.DateTimeField()
