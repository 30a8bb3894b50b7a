"""Analyses and handicaps as the API shows them."""

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.fields import PlainSerializer
from golf.coaching import stored_reasons
from golf.engine import Reason
from golf.engine.themes import Theme
from golf.models import Analysis

THEMES = [theme.value for theme in Theme]


class ReasonSerializer(PlainSerializer):
    reason = serializers.CharField(help_text="In the request's language.")
    reason_code = serializers.CharField(help_text="With its values, for wording it yourself.")
    reason_values = serializers.DictField()


def show_reason(reason: Reason | None) -> dict[str, object]:
    if reason is None:
        return {"reason": "", "reason_code": "", "reason_values": {}}
    return {"reason": str(reason), "reason_code": reason.code, "reason_values": reason.values}


class DecisionSerializer(ReasonSerializer):
    """One choice in a game, and what it was expected to cost."""

    index = serializers.IntegerField(help_text="The move's place in the line, from 0.")
    move = serializers.CharField()
    best_move = serializers.CharField(help_text="The move itself, if nothing was better.")
    cost = serializers.FloatField(help_text="The strokes that it was expected to lose.")
    reason = serializers.CharField(help_text="What speaks for the better move. Empty if none was.")
    theme = serializers.ChoiceField(
        THEMES, allow_null=True, help_text="The kind of mistake, if it was costly and one fits."
    )
    puzzle = serializers.BooleanField(help_text="Its player can try it again on the range.")


class ForesightSerializer(PlainSerializer):
    """Whether it is fair to judge a game by the cards that were in sight."""

    knew_stock = serializers.BooleanField(
        required=False,
        help_text="The player had seen the stock before, so the analysis misjudges their choices.",
    )


class AnalysisSerializer(ForesightSerializer):
    """How much of a finished game's score was skill, and how much was luck."""

    version = serializers.IntegerField(help_text="Of the method. Figures change only with this.")
    expected = serializers.FloatField(
        help_text="The mean strokes of the best play on this layout, without seeing the stock."
    )
    given_away = serializers.FloatField(help_text="The sum of the decisions' costs.")
    luck = serializers.FloatField(help_text="Strokes, less `expected` and `given_away`.")
    decisions = serializers.SerializerMethodField(help_text="Each move that had an alternative.")
    outlook = serializers.ListField(
        child=serializers.FloatField(), help_text="The strokes to expect after `i` moves."
    )

    @extend_schema_field(DecisionSerializer(many=True))
    def get_decisions(self, analysis: Analysis) -> list[dict[str, object]]:
        mistakes = {
            index: {"theme": theme, "puzzle": is_puzzle}
            for index, _, theme, is_puzzle in analysis.mistake_rows or ()
        }
        return [
            {"index": index, "move": move, "best_move": best_move, "cost": cost}
            | show_reason(stored_reasons.read(reason))
            | mistakes.get(index, {"theme": None, "puzzle": False})
            for index, move, best_move, cost, reason in analysis.decision_rows
        ]


class WaitingSerializer(ForesightSerializer):
    """The game is in the queue to be analysed. Ask again shortly."""

    detail = serializers.CharField()


class HandicapSerializer(PlainSerializer):
    """The strokes that a player usually gives away on a hole."""

    value = serializers.FloatField(
        allow_null=True, help_text="The mean strokes given away in the last 20 sealed holes."
    )
    holes = serializers.IntegerField(help_text="How many holes it counts, up to 20.")
    trend = serializers.ListField(
        child=serializers.FloatField(), help_text="Its value after each of those, oldest first."
    )


class ReviewQuery(PlainSerializer):
    after = serializers.IntegerField(
        min_value=0,
        default=0,
        help_text="`best_moves` and `best_points_moves` begin with this many of the game's moves.",
    )
