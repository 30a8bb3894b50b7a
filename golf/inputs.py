"""The bodies of requests about games and rounds."""

from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.fields import PlainSerializer, TextField, WholeNumberField
from golf import engine, sealing
from golf.engine.cards import DECK
from golf.errors import Sealed
from golf.modes import MODES, PRACTICE, ROUND_MODES, SOLO_MODES, Scoring, Shuffle


class LineField(TextField):
    def __init__(self, **kwargs: Any) -> None:
        # Not translated: it is for the schema.
        kwargs.setdefault("help_text", "The whole line: `1`-`7` plays a column, `D` turns.")
        super().__init__(allow_blank=True, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        try:
            return engine.parse_line(super().to_internal_value(data))
        except engine.UnreadableMove as error:
            raise serializers.ValidationError(str(error)) from None


@extend_schema_field({"oneOf": [{"$ref": "#/components/schemas/Deal"}, {"type": "string"}]})
class SuppliedDealField(serializers.Field[engine.Deal, Any, Any, Any]):
    """Refuses a deal whose layout is secret."""

    def to_internal_value(self, data: Any) -> engine.Deal:
        try:
            if isinstance(data, str):
                return self._unsealed(engine.read_board(data))
            if isinstance(data, dict) and isinstance(data.get("stock"), list):
                self._refuse_masked_hole(data)
            return self._unsealed(engine.Deal.from_json(data))
        except engine.InvalidDeal as error:
            raise serializers.ValidationError(str(error)) from None

    def _refuse_masked_hole(self, data: dict[str, Any]) -> None:
        """A hole is published with nulls for its stock. It is known by its columns alone."""
        if None in data["stock"]:
            shown = str([data.get("columns"), data.get("waste")])
            stock = [card for card in DECK if card not in shown]
            with suppress(engine.InvalidDeal):
                self._unsealed(engine.Deal.from_json(data | {"stock": stock}))

    def _unsealed(self, deal: engine.Deal) -> engine.Deal:
        if sealing.has_secret_layout(deal):
            raise Sealed(_("That hole is sealed. It can be practised once it is final."))
        return deal


class NewRoundSerializer(PlainSerializer):
    mode = serializers.ChoiceField(ROUND_MODES)
    shuffle = serializers.ChoiceField([shuffle.value for shuffle in Shuffle], required=False)


class NewGameSerializer(NewRoundSerializer):
    mode = serializers.ChoiceField(SOLO_MODES)
    rules = serializers.ChoiceField(
        list(engine.RULE_SETS), required=False, help_text="For practice."
    )
    deal = SuppliedDealField(required=False, help_text="For practice: a deal, or board text.")
    scoring = serializers.ChoiceField(
        [scoring.value for scoring in Scoring],
        required=False,
        help_text="For practice: what its hints and review aim at. The default is strokes.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        mode = MODES[attrs["mode"]]
        if mode is not PRACTICE:
            if "deal" in attrs:
                raise serializers.ValidationError({"deal": _("Only practice takes a deal.")})
            if attrs.get("rules", mode.rules.name) != mode.rules.name:
                message = _("The {mode} mode is played under {rules}.").format(
                    mode=mode.name, rules=mode.rules.name
                )
                raise serializers.ValidationError({"rules": message})
            if attrs.get("scoring", mode.scoring) != mode.scoring:
                message = _("The {mode} mode is scored in {scoring}.").format(
                    mode=mode.name, scoring=mode.scoring
                )
                raise serializers.ValidationError({"scoring": message})
        return attrs


class SaveMovesSerializer(PlainSerializer):
    moves = LineField()
    version = WholeNumberField(
        required=False, allow_null=True, help_text="The version that this line builds on."
    )


class AskHintSerializer(PlainSerializer):
    moves = LineField(required=False, help_text="The line so far; the saved one by default.")


class SubmitScoreSerializer(PlainSerializer):
    moves = LineField()
    score = WholeNumberField(required=False, allow_null=True, help_text="Only checked.")
    knew_stock = serializers.BooleanField(
        required=False,
        help_text="The player took back a turn, or saw the stock elsewhere. It changes no score.",
    )
