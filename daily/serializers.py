from typing import Any

from rest_framework import serializers

from accounts.serializers import PlayerNameSerializer
from api.fields import PlainSerializer
from daily.models import Hole
from golf import sealing
from golf.engine import RULE_SETS
from golf.engine.difficulty import LABELS
from golf.modes import SHARED_MODES
from golf.serializers import DealSerializer


class HoleSerializer(PlainSerializer):
    """One day's shared hole."""

    date = serializers.DateField()
    number = serializers.IntegerField()
    mode = serializers.ChoiceField(SHARED_MODES)
    rules = serializers.ChoiceField(list(RULE_SETS), source="mode_info.rules.name")
    par = serializers.IntegerField(source="mode_info.par")
    title = serializers.CharField(allow_null=True, help_text="Null unless staff gave it one.")
    difficulty = serializers.ChoiceField(LABELS, source="rating")
    best_score = serializers.IntegerField(help_text="In the Medal, every game's stock allows it.")
    closes_at = serializers.DateTimeField(help_text="A game can be started until then.")
    final_at = serializers.DateTimeField(help_text="A game can be submitted until then.")
    voided = serializers.BooleanField(help_text="Its board is withdrawn; no streak suffers.")
    deal = DealSerializer(help_text="A Medal's stock is one example: each game has its own order.")
    solution = serializers.CharField(allow_null=True, help_text="Null until `final_at`.")

    def to_representation(self, instance: Hole) -> dict[str, Any]:
        shown = super().to_representation(instance)
        shown["title"] = instance.title or None
        shown["deal"]["stock"] = sealing.shown_stock(None, instance)
        if not sealing.may_see(None, sealing.Part.SOLUTION, instance):
            shown["solution"] = None
        return shown


class SeasonResultSerializer(PlainSerializer):
    mode = serializers.ChoiceField(SHARED_MODES, source="season.mode.name")
    period = serializers.CharField(source="season.span.label", help_text="YYYY-Www or YYYY-MM.")
    first_day = serializers.DateField(source="season.span.first")
    last_day = serializers.DateField(source="season.span.last")
    score = serializers.IntegerField(help_text="The winning total, in points.")


class ClubHonourSerializer(SeasonResultSerializer):
    """Who won one of a club's weeks or months."""

    winners = PlayerNameSerializer(many=True, help_text="More than one if they tied.")


class ClubHonourListSerializer(PlainSerializer):
    """A club's honours, newest first."""

    results = ClubHonourSerializer(many=True)
    next = serializers.CharField(allow_null=True)
