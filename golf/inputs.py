"""The bodies of requests about games and rounds."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.fields import Shape, TextField, WholeNumberField
from golf import engine
from golf.modes import MODES, PRACTICE, ROUND_MODES, SOLO_MODES, Shuffle


class LineField(TextField):
    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("help_text", "The whole line: `1`-`7` plays a column, `D` turns.")
        super().__init__(allow_blank=True, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        try:
            return engine.parse_line(super().to_internal_value(data))
        except engine.UnreadableMove as error:
            raise serializers.ValidationError(str(error)) from None


@extend_schema_field({"oneOf": [{"$ref": "#/components/schemas/Deal"}, {"type": "string"}]})
class SuppliedDealField(serializers.Field[engine.Deal, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> engine.Deal:
        try:
            return engine.read_board(data) if isinstance(data, str) else engine.Deal.from_json(data)
        except engine.InvalidDeal as error:
            raise serializers.ValidationError(str(error)) from None


class NewRoundSerializer(Shape):
    mode = serializers.ChoiceField(ROUND_MODES)
    shuffle = serializers.ChoiceField([shuffle.value for shuffle in Shuffle], required=False)


class NewGameSerializer(NewRoundSerializer):
    mode = serializers.ChoiceField(SOLO_MODES)
    rules = serializers.ChoiceField(
        list(engine.RULE_SETS), required=False, help_text="For practice."
    )
    deal = SuppliedDealField(required=False, help_text="For practice: a deal, or board text.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        mode = MODES[attrs["mode"]]
        if mode is not PRACTICE:
            if "deal" in attrs:
                raise serializers.ValidationError({"deal": "Only practice takes a deal."})
            if attrs.get("rules", mode.rules.name) != mode.rules.name:
                message = f"The {mode.name} mode is played under {mode.rules.name}."
                raise serializers.ValidationError({"rules": message})
        return attrs


class SaveMovesSerializer(Shape):
    moves = LineField()
    version = WholeNumberField(
        required=False, allow_null=True, help_text="The version that this line builds on."
    )


class AskHintSerializer(Shape):
    moves = LineField(required=False, help_text="The line so far; the saved one by default.")


class SubmitScoreSerializer(Shape):
    moves = LineField()
    score = WholeNumberField(required=False, allow_null=True, help_text="Only checked.")
