"""Games, rounds and modes as the API shows them."""

from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from rest_framework import serializers

from accounts.serializers import PlayerNameSerializer
from api.fields import PlainSerializer
from golf import sealing
from golf.coaching.serializers import ReasonSerializer
from golf.engine import RULE_SETS, Position
from golf.models import Game, Review, Status
from golf.modes import MODES, ROUND_MODES, Scoring, Shuffle


class CardsField(serializers.ListField):
    """A list of cards, or of such lists. Cards are strings already, so they pass as they are."""

    child = serializers.CharField()

    def to_representation(self, data: Any) -> Any:
        return data


class DealSerializer(PlainSerializer):
    """The cards of a hole as they were dealt."""

    columns = CardsField(child=CardsField(), help_text="A column's last card is exposed.")
    waste = serializers.CharField()
    stock = CardsField(
        child=serializers.CharField(allow_null=True),
        help_text="The first card is turned first. Null is a card that is not shown yet.",
    )


class PositionSerializer(PlainSerializer):
    """The table after a game's moves so far."""

    columns = CardsField(child=CardsField())
    waste = serializers.CharField()
    stock_left = serializers.IntegerField()
    legal_moves = serializers.CharField(help_text="Empty when the hole is over.")
    visible_run = serializers.IntegerField(help_text="The longest run that can be played now.")


class ResultSerializer(PlainSerializer):
    """How a finished game went."""

    score = serializers.IntegerField(help_text="Strokes or points, by the mode.")
    strokes = serializers.IntegerField()
    points = serializers.IntegerField()
    cleared = serializers.BooleanField()
    cards_left = serializers.IntegerField()
    stock_left = serializers.IntegerField()
    longest_run = serializers.IntegerField()
    seconds = serializers.IntegerField(help_text="From start to finish. It never ranks.")


class AttemptSerializer(PlainSerializer):
    id = serializers.CharField()
    player = PlayerNameSerializer()
    mode = serializers.ChoiceField(list(MODES))
    status = serializers.ChoiceField([status.value for status in Status])
    started_at = serializers.DateTimeField()
    finished_at = serializers.DateTimeField(allow_null=True)
    voided = serializers.BooleanField(help_text="Taken off the boards by a moderator.")


class GameSerializer(AttemptSerializer):
    """One attempt at a hole."""

    rules = serializers.ChoiceField(list(RULE_SETS))
    scoring = serializers.ChoiceField(
        [scoring.value for scoring in Scoring],
        help_text="What it is played for. In practice that can differ from the mode's.",
    )
    date = serializers.DateField(allow_null=True)
    round = serializers.CharField(allow_null=True)
    hole = serializers.IntegerField(allow_null=True)
    hole_voided = serializers.BooleanField(
        help_text="Its shared hole or its match was voided, so it counts for nothing."
    )
    unranked = serializers.BooleanField(
        help_text="It came from a guest at signing in, and is on no board and in no statistics."
    )
    version = serializers.IntegerField()
    final_at = serializers.DateTimeField(allow_null=True)
    deal = DealSerializer()
    moves = serializers.CharField()
    position = PositionSerializer()
    result = ResultSerializer(allow_null=True)

    def to_representation(self, instance: Game) -> dict[str, Any]:
        return show_game(instance)


def show_game(game: Game) -> dict[str, Any]:
    """A game in GameSerializer's shape, built by hand because nearly every answer holds one.

    It is what the game's own player may see. Nobody else gets a game until all of it is public.
    """
    deal, position = game.deal, game.position
    return {
        "id": str(game.pk),
        "player": _player_of(game),
        "mode": game.mode,
        "status": game.status.value,
        "started_at": _time(game.started_at),
        "finished_at": _time(game.finished_at),
        "voided": game.voided,
        "rules": game.rules,
        "scoring": game.scoring.value,
        "date": game.date and game.date.isoformat(),
        "round": game.round_id and str(game.round_id),
        "hole": game.number,
        "hole_voided": bool(game.hole and game.hole.voided),
        "unranked": game.unranked,
        "version": game.version,
        "final_at": _time(game.final_at),
        "deal": {
            "columns": deal.columns,
            "waste": deal.waste,
            "stock": sealing.shown_stock(game.player_id, game),
        },
        "moves": game.moves,
        "position": {
            "columns": position.columns,
            "waste": position.waste,
            "stock_left": position.stock_left,
            "legal_moves": position.legal_moves,
            "visible_run": position.visible_run,
        },
        "result": _result(game, position),
    }


def _player_of(game: Game) -> dict[str, str]:
    if game.player:
        return {"id": str(game.player.pk), "username": game.player.username}
    return {"id": str(UUID(int=0)), "username": f"{game.bot} (bot)".capitalize()}


def _result(game: Game, end: Position) -> dict[str, Any] | None:
    if game.finished_at is None:
        return None
    return {
        "score": game.score,
        "strokes": end.strokes,
        "points": end.points,
        "cleared": end.cleared,
        "cards_left": end.cards_left,
        "stock_left": end.stock_left,
        "longest_run": end.longest_run,
        "seconds": max(0, int((game.finished_at - game.started_at).total_seconds())),
    }


def _time(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z") if moment else None


class RoundSerializer(AttemptSerializer):
    """Nine holes with one total."""

    mode = serializers.ChoiceField(ROUND_MODES)
    shuffle = serializers.ChoiceField([shuffle.value for shuffle in Shuffle])
    par = serializers.IntegerField(source="mode_info.par")
    holes = GameSerializer(many=True, help_text="The finished holes, in order.")
    current = GameSerializer(allow_null=True, help_text="The hole being played.")
    total = serializers.IntegerField()
    to_par = serializers.IntegerField(help_text="Against par for the finished holes.")


class HintSerializer(ReasonSerializer):
    """A move to play next, and why."""

    move = serializers.CharField(allow_null=True, help_text="Null when the hole is over.")


class ReviewSerializer(PlainSerializer):
    """The best that could have been done in a game by someone who knew the stock."""

    best_strokes = serializers.IntegerField()
    best_moves = serializers.CharField()
    attainable = serializers.ListField(
        child=serializers.IntegerField(), help_text="The best still possible after `i` moves."
    )
    lost_at = serializers.IntegerField(
        allow_null=True, help_text="The index of the move that gave up the clear."
    )
    best_points = serializers.IntegerField(required=False, help_text="If it is scored in points.")
    best_points_moves = serializers.CharField(required=False)

    def to_representation(self, instance: Review) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if instance.best_points is None:
            del shown["best_points"], shown["best_points_moves"]
        return shown


class ModeSerializer(PlainSerializer):
    """A way to play, with its rules and scoring."""

    mode = serializers.ChoiceField(list(MODES), source="name")
    rules = serializers.ChoiceField(list(RULE_SETS), source="rules.name")
    scoring = serializers.ChoiceField([scoring.value for scoring in Scoring])
    holes = serializers.IntegerField()
    par = serializers.IntegerField(allow_null=True)
    shared = serializers.BooleanField(help_text="Everyone plays the day's deal.")
    sealed = serializers.BooleanField(
        help_text="The server keeps the stock. There is one attempt, with no hints."
    )
    ranked = serializers.BooleanField(help_text="It has leaderboards.")
    live = serializers.BooleanField(help_text="It is played in a match, which turns the stock.")


class RuleSetSerializer(PlainSerializer):
    """Which cards may be played on which."""

    accepts = serializers.DictField(
        child=serializers.CharField(), help_text="For each waste rank, the ranks that play on it."
    )


class MatchOptionsSerializer(PlainSerializer):
    """What the host of a match may choose."""

    mode = serializers.CharField(help_text="The mode of a match's games.")
    scoring = serializers.ChoiceField([scoring.value for scoring in Scoring])
    holes = serializers.ListField(child=serializers.IntegerField())
    min_seconds = serializers.IntegerField()
    default_seconds = serializers.IntegerField()
    max_seconds = serializers.IntegerField()
    max_players = serializers.IntegerField()
    bots = serializers.ListField(child=serializers.CharField())


class CatalogueSerializer(PlainSerializer):
    """Every mode and rule set, and what a match's host may choose."""

    modes = ModeSerializer(many=True)
    matches = MatchOptionsSerializer()
    rules = serializers.DictField(child=RuleSetSerializer())
    recovery = serializers.BooleanField(help_text="Whether a password can be reset by email.")
