from rest_framework import serializers

from accounts.serializers import MeSerializer, NameField, PasswordField
from api.fields import PlainSerializer
from golf.models import Status
from golf.modes import MODES
from golf.serializers import GameSerializer, ReviewSerializer, RoundSerializer


class AccountChangeSerializer(PlainSerializer):
    username = NameField(required=False)
    password = PasswordField(required=False)
    email = serializers.EmailField(required=False, allow_blank=True, max_length=254)
    current_password = PasswordField(
        required=False, help_text="A full account needs it to change its password or email."
    )


class DeletionSerializer(PlainSerializer):
    password = PasswordField(required=False)


class HistoryQuery(PlainSerializer):
    mode = serializers.ChoiceField(list(MODES), required=False)
    status = serializers.ChoiceField([status.value for status in Status], required=False)


class ModeRecordSerializer(PlainSerializer):
    played = serializers.IntegerField()
    cleared = serializers.IntegerField()
    best = serializers.IntegerField(allow_null=True)
    mean = serializers.FloatField(allow_null=True)


class StreakSerializer(PlainSerializer):
    current = serializers.IntegerField()
    best = serializers.IntegerField()


class StatisticsSerializer(PlainSerializer):
    modes = serializers.DictField(child=ModeRecordSerializer())
    streak = StreakSerializer()


class ExportedPlayerSerializer(MeSerializer):
    last_login = serializers.DateTimeField(allow_null=True)


class ExportedDeviceSerializer(PlainSerializer):
    signed_in_at = serializers.DateTimeField(source="created_at")


class ExportedReviewSerializer(ReviewSerializer):
    game = serializers.CharField(source="game_id")


class ExportedEntrySerializer(PlainSerializer):
    mode = serializers.CharField()
    period = serializers.CharField()
    score = serializers.IntegerField()
    achieved_at = serializers.DateTimeField()
    game = serializers.CharField(allow_null=True)
    round = serializers.CharField(allow_null=True)


class ExportedClubSerializer(PlainSerializer):
    id = serializers.CharField(source="club.id")
    name = serializers.CharField(source="club.name")
    joined_at = serializers.DateTimeField()


class ExportSerializer(PlainSerializer):
    player = ExportedPlayerSerializer()
    stats = StatisticsSerializer()
    devices = ExportedDeviceSerializer(many=True)
    games = GameSerializer(many=True)
    rounds = RoundSerializer(many=True)
    reviews = ExportedReviewSerializer(many=True)
    entries = ExportedEntrySerializer(many=True)
    clubs = ExportedClubSerializer(many=True)
