from rest_framework import serializers

from api.fields import PlainSerializer
from golf.modes import MATCH
from leaderboards.serializers import BoardQuery, BoardSerializer, EntrySerializer
from matches.ratings.skill import PROVISIONAL_MATCHES

PROVISIONAL_HELP = f"Fewer than {PROVISIONAL_MATCHES} rated matches played."


class RatingBoardQuery(BoardQuery):
    period = serializers.ChoiceField(["all"], required=False)  # type: ignore[assignment]


class RatingEntrySerializer(EntrySerializer):
    """A player's place among the ratings."""

    provisional = serializers.BooleanField(help_text=PROVISIONAL_HELP)
    played = serializers.IntegerField()


class RatingBoardSerializer(BoardSerializer):
    """A page of the ratings, best first."""

    mode = serializers.ChoiceField([MATCH.name])
    scoring = serializers.ChoiceField(["rating"])
    results = RatingEntrySerializer(many=True)
    me = RatingEntrySerializer(allow_null=True)


class RatingPointSerializer(PlainSerializer):
    """A player's rating after one match."""

    at = serializers.DateTimeField()
    rating = serializers.IntegerField()


class RatingSerializer(PlainSerializer):
    """A player's rating in live matches."""

    value = serializers.IntegerField()
    provisional = serializers.BooleanField(help_text=PROVISIONAL_HELP)
    played = serializers.IntegerField()
    rank = serializers.IntegerField()
    history = RatingPointSerializer(many=True, help_text="After each recent match, oldest first.")
