from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.fields import PlainSerializer, TextField
from notifications.models import MAX_URL_LENGTH, Format, Webhook
from notifications.outcomes import said


class NewWebhookSerializer(PlainSerializer):
    url = TextField(max_length=MAX_URL_LENGTH)
    format = serializers.ChoiceField(Format.values)


class DeliverySerializer(PlainSerializer):
    """The latest attempt to post to a webhook."""

    event = serializers.CharField(source="last_event")
    at = serializers.DateTimeField(source="last_attempt_at")
    ok = serializers.SerializerMethodField()
    status = serializers.IntegerField(
        source="last_status", allow_null=True, help_text="The HTTP status, if one came back."
    )
    error = serializers.SerializerMethodField(help_text="Empty if it was delivered.")

    def get_error(self, webhook: Webhook) -> str:
        return said(webhook.last_error)

    def get_ok(self, webhook: Webhook) -> bool:
        return not webhook.last_error


class WebhookSerializer(PlainSerializer):
    """An address to which a club's news is posted."""

    id = serializers.CharField()
    club = serializers.CharField(source="club_id")
    url = serializers.CharField()
    format = serializers.ChoiceField(Format.values)
    created_at = serializers.DateTimeField()
    active = serializers.BooleanField(help_text="False once it has been switched off for failing.")
    last_delivery = serializers.SerializerMethodField()

    @extend_schema_field(DeliverySerializer(allow_null=True))
    def get_last_delivery(self, webhook: Webhook) -> Any:
        return DeliverySerializer(webhook).data if webhook.last_attempt_at else None


class CreatedWebhookSerializer(WebhookSerializer):
    """A new webhook, with the secret that is shown only this once."""

    secret = serializers.CharField(help_text="Verifies its signatures. It is shown only this once.")
