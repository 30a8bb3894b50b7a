from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from api.fields import PlainSerializer
from community.serializers import ReportSerializer
from competitions.serializers import ExportedEntrantSerializer
from golf.coaching.serializers import AnalysisSerializer
from golf.serializers import GameSerializer, ReviewSerializer, RoundSerializer
from leaderboards.clubs.serializers import JoinRequestSerializer
from leaderboards.models import Ending
from matches.serializers import AdmissionSerializer, ExportedMatchSerializer
from notifications.reminders.serializers import ReminderSerializer
from notifications.serializers import WebhookSerializer
from profiles.record.serializers import StatisticsSerializer
from profiles.serializers import MeSerializer
from training.serializers import DrillSerializer


class ExportedPlayerSerializer(MeSerializer):
    """The caller's account, with the times of their last visits."""

    last_login = serializers.DateTimeField(allow_null=True)
    seen_at = serializers.DateTimeField(allow_null=True, help_text="The last visit as a guest.")


class ExportedDeviceSerializer(PlainSerializer):
    """A device or program that is signed in as the caller."""

    signed_in_at = serializers.DateTimeField(source="created_at")
    name = serializers.CharField()
    scope = serializers.CharField()


class ExportedPairingSerializer(PlainSerializer):
    """A program that was allowed, and has not collected its token."""

    name = serializers.CharField()
    scope = serializers.CharField()
    expires_at = serializers.DateTimeField()


class DamagedRoundSerializer(PlainSerializer):
    """A round that does not replay, given just as it is stored."""

    id = serializers.CharField()
    mode = serializers.CharField()
    started_at = serializers.DateTimeField()
    finished_at = serializers.DateTimeField(allow_null=True)
    score = serializers.IntegerField(allow_null=True)


class DamagedGameSerializer(DamagedRoundSerializer):
    """A game that does not replay, given just as it is stored."""

    rules = serializers.CharField()
    date = serializers.DateField(allow_null=True)
    round = serializers.CharField(source="round_id", allow_null=True)
    hole = serializers.IntegerField(source="number", allow_null=True)
    deal = serializers.CharField(
        source="deal_code", allow_null=True, help_text="As stored. Null while it may be secret."
    )
    moves = serializers.CharField()


class LookedAheadSerializer(PlainSerializer):
    """A game in which the caller saw a stock card before its turn."""

    game = serializers.CharField(source="pk")


class ExportedReviewSerializer(ReviewSerializer):
    """The review of one of the caller's games."""

    game = serializers.CharField(source="game_id")


class ExportedAnalysisSerializer(AnalysisSerializer):
    """The analysis of one of the caller's games."""

    game = serializers.CharField(source="game_id")
    knew_stock = None  # type: ignore[assignment]


class ExportedEntrySerializer(PlainSerializer):
    """One of the caller's places on a board."""

    mode = serializers.CharField()
    period = serializers.CharField()
    score = serializers.IntegerField()
    achieved_at = serializers.DateTimeField()
    game = serializers.CharField(allow_null=True)
    round = serializers.CharField(allow_null=True)
    days = serializers.IntegerField(allow_null=True)


class ExportedClubSerializer(PlainSerializer):
    """A club that the caller is in."""

    id = serializers.CharField(source="club.id")
    name = serializers.CharField(source="club.name")
    language = serializers.CharField(source="club.language")
    role = serializers.CharField(help_text="As appointed.")
    joined_at = serializers.DateTimeField()


class ExportedPastClubSerializer(PlainSerializer):
    """A club that the caller was once in."""

    id = serializers.CharField(source="club_id")
    joined_at = serializers.DateTimeField()
    left_at = serializers.DateTimeField()
    ending = serializers.ChoiceField(Ending.values)


@extend_schema_serializer(component_name="ExportedMatch")
class ShownMatchSerializer(ExportedMatchSerializer):
    def to_representation(self, instance: dict[str, Any]) -> dict[str, Any]:
        return instance  # `matches_of` gives each match in its final shape.


class ExportSerializer(PlainSerializer):
    """Everything that is stored about the caller."""

    player = ExportedPlayerSerializer()
    stats = StatisticsSerializer()
    devices = ExportedDeviceSerializer(many=True)
    reminders = ReminderSerializer(many=True)
    pairings = ExportedPairingSerializer(many=True)
    games = GameSerializer(many=True)
    rounds = RoundSerializer(many=True)
    damaged_games = DamagedGameSerializer(many=True)
    damaged_rounds = DamagedRoundSerializer(many=True)
    looked_ahead = LookedAheadSerializer(many=True)
    reviews = ExportedReviewSerializer(many=True)
    analyses = ExportedAnalysisSerializer(many=True)
    entries = ExportedEntrySerializer(many=True)
    clubs = ExportedClubSerializer(many=True)
    past_clubs = ExportedPastClubSerializer(many=True)
    join_requests = JoinRequestSerializer(many=True)
    competitions = ExportedEntrantSerializer(many=True)
    matches = ShownMatchSerializer(many=True)
    match_admissions = AdmissionSerializer(many=True)
    puzzles = DrillSerializer(many=True)
    webhooks = WebhookSerializer(many=True, help_text="Those of the clubs that you own.")
    reports = ReportSerializer(many=True, help_text="Those that you made.")
