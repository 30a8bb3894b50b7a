from typing import Any

from rest_framework import serializers

from api.fields import PlainSerializer
from daily.models import Hole
from golf.engine import RULE_SETS
from golf.modes import SHARED_MODES
from golf.serializers import DealSerializer


class HoleSerializer(PlainSerializer):
    date = serializers.DateField()
    number = serializers.IntegerField()
    mode = serializers.ChoiceField(SHARED_MODES)
    rules = serializers.ChoiceField(list(RULE_SETS), source="mode_info.rules.name")
    par = serializers.IntegerField(source="mode_info.par")
    best_score = serializers.IntegerField(
        allow_null=True, help_text="For the Medal, null until `final_at`."
    )
    closes_at = serializers.DateTimeField(help_text="A game can be started until then.")
    final_at = serializers.DateTimeField(help_text="A game can be submitted until then.")
    voided = serializers.BooleanField(help_text="Its board is withdrawn; no streak suffers.")
    deal = DealSerializer()
    solution = serializers.CharField(allow_null=True, help_text="Null until `final_at`.")

    def to_representation(self, instance: Hole) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if not instance.is_final:
            shown["deal"]["stock"] = [None] * len(instance.deal.stock)
            shown["solution"] = None
            if instance.mode_info.sealed:
                shown["best_score"] = None
        return shown
