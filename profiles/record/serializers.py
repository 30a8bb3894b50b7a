from datetime import date
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.serializers import PlayerNameSerializer
from api.cursors import PageQuery
from api.fields import PlainSerializer
from daily.serializers import SeasonResultSerializer
from golf.calendar import read_date
from golf.coaching.serializers import HandicapSerializer
from golf.models import Status
from golf.modes import MODES, SHARED_MODES
from matches.ratings.serializers import RatingSerializer
from profiles.record.badges import LEVELS


class HistoryQuery(PlainSerializer):
    mode = serializers.ChoiceField(list(MODES), required=False)
    status = serializers.ChoiceField([status.value for status in Status], required=False)


class GamesQuery(HistoryQuery):
    unranked = serializers.ChoiceField(["true", "false"], required=False)


class StreakSerializer(PlainSerializer):
    """Days played in a row."""

    current = serializers.IntegerField()
    best = serializers.IntegerField()


class DaysRecordSerializer(PlainSerializer):
    """A player's record on one mode's shared holes, counted by day."""

    played = serializers.IntegerField()
    cleared = serializers.IntegerField()
    total = serializers.IntegerField(help_text="The sum of each day's best score.")
    streak = StreakSerializer()


class ModeRecordSerializer(PlainSerializer):
    """A player's record in one mode."""

    played = serializers.IntegerField(help_text="Finished attempts.")
    cleared = serializers.IntegerField()
    best = serializers.IntegerField(allow_null=True)
    mean = serializers.FloatField(allow_null=True, help_text="To two decimal places.")
    total = serializers.IntegerField(help_text="The sum of the scores, for an exact mean.")
    days = DaysRecordSerializer(
        allow_null=True, help_text="For a shared mode, the record by days instead of attempts."
    )


class BadgeSerializer(PlainSerializer):
    """For a month with many days on which either shared hole was finished."""

    month = serializers.CharField(help_text="Such as `2027-01`.")
    level = serializers.ChoiceField(LEVELS, help_text="For 10 days, for 20, or for them all.")
    earned_on = serializers.DateField()


class RecordSerializer(PlainSerializer):
    modes = serializers.DictField(child=ModeRecordSerializer())
    streak = StreakSerializer(help_text="Days on which either shared hole was finished.")
    badges = BadgeSerializer(many=True, help_text="Each month's highest, newest first.")
    days_this_month = serializers.IntegerField(help_text="Those that count towards its badge.")
    rating = RatingSerializer(allow_null=True, help_text="Null before a first rated match.")


class StatisticsSerializer(RecordSerializer):
    """The caller's own record."""

    handicap = HandicapSerializer()


class TitleSerializer(SeasonResultSerializer):
    """A week or a month that a player won."""

    players = serializers.IntegerField(help_text="How many played that season.")


class PublicPlayerSerializer(RecordSerializer):
    """A player's public record."""

    player = PlayerNameSerializer()
    joined_at = serializers.DateTimeField()
    honours = TitleSerializer(
        many=True, help_text="Final weeks and months won among everyone, newest first."
    )


class DayField(serializers.DateField):
    def to_internal_value(self, value: Any) -> date:
        if day := read_date(value):
            return day
        raise serializers.ValidationError(_("Must be a real date, YYYY-MM-DD."))


class DaysQuery(PageQuery):
    def get_fields(self) -> dict[str, Any]:
        # `from` is a keyword, so it cannot be declared as an attribute.
        return super().get_fields() | {
            "from": DayField(required=False, help_text="The first day to list."),
            "to": DayField(required=False, help_text="The last day to list."),
        }


class DayResultSerializer(PlainSerializer):
    """A player's best on one shared hole."""

    score = serializers.IntegerField(help_text="The day's best, in strokes.")
    points = serializers.IntegerField(help_text="What it earns in seasons.")
    rank = serializers.IntegerField(allow_null=True, help_text="Null on a voided hole.")
    players = serializers.IntegerField()
    game = serializers.CharField()
    field_mean = serializers.FloatField(allow_null=True, help_text="The mean of everyone's best.")
    final = serializers.BooleanField()
    voided = serializers.BooleanField(help_text="The hole was voided, and earns nothing.")


class DaySerializer(PlainSerializer):
    """A player's results on one day's shared holes."""

    date = serializers.DateField()

    def get_fields(self) -> dict[str, Any]:
        results = {mode: DayResultSerializer(allow_null=True) for mode in SHARED_MODES}
        return super().get_fields() | results


class DayListSerializer(PlainSerializer):
    """The days that a player has played."""

    results = DaySerializer(many=True)
    next = serializers.CharField(allow_null=True)
