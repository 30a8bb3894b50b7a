from django.urls import reverse
from rest_framework import serializers

from api.fields import PlainSerializer, TextField
from community.models import MAX_NOTE_LENGTH, Reason, SiteSettings
from community.push_key import push_key
from languages.catalogues import offered


class SiteSerializer(PlainSerializer):
    """This site's name, pages and terms of entry."""

    name = serializers.CharField()
    contact_url = serializers.CharField(help_text="A mailto: or web address, or empty.")
    announcement = serializers.CharField(help_text="Plain text to show every player, or empty.")
    announced_at = serializers.DateTimeField(
        allow_null=True, help_text="It changes when the same announcement is posted again."
    )
    invitation_only = serializers.BooleanField(
        help_text="Whether `POST /accounts` needs a club's `invite_code`."
    )
    privacy_url = serializers.SerializerMethodField()
    terms_url = serializers.SerializerMethodField(help_text="Empty if the site has no terms.")
    push_key = serializers.SerializerMethodField(
        help_text="The VAPID public key in base64url: a subscription's `applicationServerKey`."
    )

    languages = serializers.SerializerMethodField(help_text="What `Accept-Language` can choose.")

    def get_languages(self, settings: SiteSettings) -> list[str]:
        return offered()

    def get_push_key(self, settings: SiteSettings) -> str:
        return push_key().public

    def get_privacy_url(self, settings: SiteSettings) -> str:
        return reverse("privacy")

    def get_terms_url(self, settings: SiteSettings) -> str:
        return reverse("terms") if settings.terms else ""


class NewReportSerializer(PlainSerializer):
    reason = serializers.ChoiceField(Reason.values)
    note = TextField(required=False, allow_blank=True, max_length=MAX_NOTE_LENGTH)


class ReportSerializer(PlainSerializer):
    """A report about a player, for the moderators."""

    id = serializers.CharField()
    player = serializers.CharField(source="player_id")
    reason = serializers.ChoiceField(Reason.values)
    note = serializers.CharField()
    created_at = serializers.DateTimeField()
