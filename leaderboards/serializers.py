from rest_framework import serializers

from accounts.serializers import PlayerNameSerializer
from api.cursors import PageQuery
from api.fields import PlainSerializer
from golf.modes import RANKED_MODES, Scoring
from golf.serializers import GameSerializer


class StandingSerializer(PlainSerializer):
    """Where a player stands on a board."""

    rank = serializers.IntegerField()
    players = serializers.IntegerField()
    score = serializers.IntegerField(help_text="The player's best on the board.")


class WeekStandingSerializer(StandingSerializer):
    """Where a player stands in the week's season."""

    score = serializers.IntegerField(help_text="The player's total for the week, in points.")
    period = serializers.CharField(help_text="The hole's week, as YYYY-Www.")
    days = serializers.IntegerField(help_text="The days played in it.")
    points = serializers.IntegerField(help_text="What the player's best on this hole earns.")
    gained = serializers.IntegerField(help_text="What this day adds to the best five days.")
    previous_rank = serializers.IntegerField(
        allow_null=True, help_text="The rank without this day. Null if it is the only one played."
    )


class ScoredGameSerializer(GameSerializer):
    """A game that has just been scored, with where it puts its player."""

    standing = StandingSerializer(
        allow_null=True, help_text="Null for practice, holes 1-8 of a round and a voided hole."
    )
    week = WeekStandingSerializer(
        allow_null=True, help_text="Null unless the game is on a shared hole that is not voided."
    )


class BoardQuery(PageQuery):
    period = serializers.CharField(
        required=False,
        help_text="One of today, yesterday, week, month, all, or a real YYYY-MM-DD, YYYY-Www or "
        "YYYY-MM.",
    )
    around = serializers.ChoiceField(["me"], required=False, help_text="Needs a token.")
    club = serializers.CharField(required=False, help_text="A club's id. Needs a token.")


class ScorecardDaySerializer(PlainSerializer):
    """What one day adds to a season's total."""

    date = serializers.DateField()
    score = serializers.IntegerField(help_text="The day's best, in strokes.")
    points = serializers.IntegerField()
    counted = serializers.BooleanField(help_text="Whether it is among the days in the total.")
    game = serializers.CharField()


class EntrySerializer(PlainSerializer):
    """A player's place on a board."""

    rank = serializers.IntegerField(help_text="Equal scores share a rank: 1, 2, 2, 4.")
    player = PlayerNameSerializer()
    score = serializers.IntegerField()
    achieved_at = serializers.DateTimeField()
    game = serializers.CharField(allow_null=True)
    round = serializers.CharField(allow_null=True)
    days = serializers.IntegerField(required=False, help_text="In a season, the days played.")
    by_day = ScorecardDaySerializer(
        many=True, required=False, help_text="In a club's week or month, those days, oldest first."
    )


class ScoreCountSerializer(PlainSerializer):
    """How many players have one score."""

    score = serializers.IntegerField()
    up_to = serializers.IntegerField(
        required=False, help_text="In a season, the row counts the totals from `score` to this."
    )
    players = serializers.IntegerField()


class BoardSerializer(PlainSerializer):
    """A page of a leaderboard, best first."""

    mode = serializers.ChoiceField(RANKED_MODES)
    scoring = serializers.ChoiceField([scoring.value for scoring in Scoring])
    period = serializers.CharField()
    closes_at = serializers.DateTimeField(allow_null=True)
    final_at = serializers.DateTimeField(allow_null=True)
    final = serializers.BooleanField()
    voided = serializers.BooleanField(help_text="The hole was voided, and its board is empty.")
    players = serializers.IntegerField()
    results = EntrySerializer(many=True)
    next = serializers.CharField(allow_null=True)
    me = EntrySerializer(allow_null=True)
    distribution = ScoreCountSerializer(many=True)
    first_day = serializers.DateField(required=False, help_text="Of a season's week or month.")
    last_day = serializers.DateField(required=False)
    best_days = serializers.IntegerField(required=False, help_text="How many of its days count.")
