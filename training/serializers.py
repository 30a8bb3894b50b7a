"""Puzzles, answers and progress as the API shows them."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from api.fields import PlainSerializer
from golf.coaching.serializers import THEMES, ReasonSerializer, show_reason
from golf.engine import RULE_SETS, TURN
from golf.inputs import LineField
from training.marking import Mark
from training.models import Puzzle
from training.progress import Trend


class NextPuzzleQuery(PlainSerializer):
    theme = serializers.ChoiceField(THEMES, required=False, allow_blank=True)
    game = serializers.UUIDField(
        required=False, help_text="An analysed game of yours, for its costliest puzzle."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("theme") and "game" in attrs:
            raise serializers.ValidationError(_("Give a theme or a game, not both."))
        return attrs


class PuzzleSerializer(PlainSerializer):
    """A position with one clearly best run."""

    id = serializers.UUIDField()
    rules = serializers.ChoiceField(list(RULE_SETS))
    columns = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()),
        help_text="Seven, and some may be empty. The last card of each is exposed.",
    )
    waste = serializers.CharField()
    unseen = serializers.ListField(
        child=serializers.CharField(), help_text="The ranks left in the stock, from Ace to King."
    )
    own = serializers.BooleanField(help_text="It comes from one of your games.")


class AnswerSerializer(PlainSerializer):
    """The cards to play before turning the stock."""

    moves = LineField(help_text="Columns `1`-`7`, with no `D`. Empty to turn the stock now.")

    def validate_moves(self, moves: str) -> str:
        if TURN in moves:
            raise serializers.ValidationError(
                _("Give only the cards to play, with no D after them.")
            )
        return moves


class MarkSerializer(ReasonSerializer):
    """Whether an answer was the best run, and what speaks for that run."""

    correct = serializers.BooleanField()
    cost = serializers.FloatField(help_text="The strokes that the answer is expected to lose.")
    best_moves = serializers.CharField(help_text="Any run that leaves the same columns is right.")
    theme = serializers.ChoiceField(THEMES)
    counted = serializers.BooleanField(help_text="Only the first answer of a showing counts.")


class ThemeProgressSerializer(PlainSerializer):
    """What one theme costs in play, and how its puzzles have gone."""

    theme = serializers.ChoiceField(THEMES)
    given_away = serializers.FloatField(help_text="Strokes a hole, over the holes counted.")
    trend = serializers.ChoiceField(
        [trend.value for trend in Trend], allow_null=True, help_text="Null before eight holes."
    )
    answered = serializers.IntegerField()
    correct = serializers.IntegerField()


class TrainingSerializer(PlainSerializer):
    """A player's weaknesses, and their practice."""

    today = serializers.IntegerField(help_text="Puzzles answered today.")
    correct_today = serializers.IntegerField()
    holes = serializers.IntegerField(help_text="The analysed holes counted: the last 20 at most.")
    themes = ThemeProgressSerializer(many=True)
    weakest = serializers.ChoiceField(THEMES, allow_null=True, help_text="What costs most.")


class DrillSerializer(PlainSerializer):
    """A puzzle that a player has met or is due to meet, and how it has gone."""

    puzzle = PuzzleSerializer(allow_null=True, help_text="Null while its game is secret.")
    game = serializers.UUIDField(allow_null=True)
    theme = serializers.ChoiceField(THEMES)
    answered = serializers.IntegerField()
    correct = serializers.IntegerField()
    correct_in_a_row = serializers.IntegerField()
    answered_on = serializers.DateField(allow_null=True)
    shown_at = serializers.DateTimeField(allow_null=True)
    due_at = serializers.DateTimeField(allow_null=True)


def show_puzzle(puzzle: Puzzle) -> dict[str, Any]:
    view = puzzle.content.view
    return {
        "id": str(puzzle.pk),
        "rules": view.rules.name,
        "columns": view.columns,
        "waste": view.waste,
        "unseen": list(view.unseen),
        "own": puzzle.game_id is not None,
    }


def show_mark(mark: Mark) -> dict[str, Any]:
    return {
        "correct": mark.correct,
        "cost": mark.cost,
        "best_moves": mark.puzzle.best_moves,
        **show_reason(mark.puzzle.reason),
        "theme": mark.puzzle.theme.value,
        "counted": mark.counted,
    }
