from rest_framework import serializers

from accounts.serializers import MeSerializer, NameField, PasswordField
from api.fields import PlainSerializer
from golf.coaching.serializers import AnalysisSerializer
from golf.serializers import GameSerializer, ReviewSerializer, RoundSerializer
from profiles.record.serializers import StatisticsSerializer


class AccountChangeSerializer(PlainSerializer):
    username = NameField(required=False)
    password = PasswordField(required=False)
    email = serializers.EmailField(required=False, allow_blank=True, max_length=254)
    current_password = PasswordField(
        required=False, help_text="A full account needs it to change its password or email."
    )


class DeletionSerializer(PlainSerializer):
    password = PasswordField(required=False)


class ExportedPlayerSerializer(MeSerializer):
    last_login = serializers.DateTimeField(allow_null=True)
    seen_at = serializers.DateTimeField(allow_null=True, help_text="The last visit as a guest.")


class ExportedDeviceSerializer(PlainSerializer):
    signed_in_at = serializers.DateTimeField(source="created_at")
    name = serializers.CharField()
    scope = serializers.CharField()


class ExportedPairingSerializer(PlainSerializer):
    """A program that was allowed, and has not collected its token."""

    name = serializers.CharField()
    scope = serializers.CharField()
    expires_at = serializers.DateTimeField()


class ExportedReviewSerializer(ReviewSerializer):
    game = serializers.CharField(source="game_id")


class ExportedAnalysisSerializer(AnalysisSerializer):
    game = serializers.CharField(source="game_id")


class ExportedEntrySerializer(PlainSerializer):
    mode = serializers.CharField()
    period = serializers.CharField()
    score = serializers.IntegerField()
    achieved_at = serializers.DateTimeField()
    game = serializers.CharField(allow_null=True)
    round = serializers.CharField(allow_null=True)
    days = serializers.IntegerField(allow_null=True)


class ExportedClubSerializer(PlainSerializer):
    id = serializers.CharField(source="club.id")
    name = serializers.CharField(source="club.name")
    joined_at = serializers.DateTimeField()


class ExportSerializer(PlainSerializer):
    player = ExportedPlayerSerializer()
    stats = StatisticsSerializer()
    devices = ExportedDeviceSerializer(many=True)
    pairings = ExportedPairingSerializer(many=True)
    games = GameSerializer(many=True)
    rounds = RoundSerializer(many=True)
    reviews = ExportedReviewSerializer(many=True)
    analyses = ExportedAnalysisSerializer(many=True)
    entries = ExportedEntrySerializer(many=True)
    clubs = ExportedClubSerializer(many=True)
