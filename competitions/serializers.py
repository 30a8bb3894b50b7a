"""The shapes of the competitions' answers, which `showing` builds from plain values."""

from rest_framework import serializers

from accounts.serializers import PlayerNameSerializer
from api.fields import PlainSerializer
from competitions.bracket import Way
from competitions.models import Format, Status
from leaderboards.clubs.serializers import ClubLabelSerializer


class TieSerializer(PlainSerializer):
    """Two places in a knock-out's round."""

    players = serializers.ListField(
        child=PlayerNameSerializer(allow_null=True),
        help_text="Null for a bye, a place not yet decided, or a banned or deleted player.",
    )
    seeds = serializers.ListField(
        child=serializers.IntegerField(allow_null=True),
        help_text="A banned or deleted player keeps theirs.",
    )
    scores = serializers.ListField(child=serializers.IntegerField(allow_null=True))
    winner = PlayerNameSerializer(allow_null=True)
    winning_seed = serializers.IntegerField(allow_null=True)
    decided_by = serializers.ChoiceField(
        [way.value for way in Way], allow_null=True, help_text="Null until it is decided."
    )


class DaysSerializer(PlainSerializer):
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    opens_at = serializers.DateTimeField(help_text="When its first Medal opens.")
    closes_at = serializers.DateTimeField(help_text="The last moment to start its last Medal.")
    final_at = serializers.DateTimeField(help_text="When it is decided.")


class KnockoutRoundSerializer(DaysSerializer):
    """A round of a knock-out. The winners of its ties 1 and 2 meet in the next one's tie 1."""

    number = serializers.IntegerField()
    ties = TieSerializer(many=True)


class OwnStandingSerializer(PlainSerializer):
    """Where you stand in a competition."""

    rank = serializers.IntegerField()
    score = serializers.IntegerField()


class QualifyingLeagueSerializer(PlainSerializer):
    """Where a knock-out's entrants come from: the `top` of a league."""

    competition = serializers.CharField()
    top = serializers.IntegerField()


class FedKnockoutSerializer(PlainSerializer):
    """A knock-out that takes the `top` of a league."""

    id = serializers.CharField()
    name = serializers.CharField()
    top = serializers.IntegerField()


class CompetitionSerializer(DaysSerializer):
    """A club's league or knock-out. Until its draw, a knock-out's end follows its entries."""

    id = serializers.CharField()
    club = ClubLabelSerializer()
    name = serializers.CharField()
    format = serializers.ChoiceField(Format.values)
    note = serializers.CharField()
    status = serializers.ChoiceField(Status.values)
    days = serializers.IntegerField(help_text="Of a league, or of each round of a knock-out.")
    best_days = serializers.IntegerField(help_text="How many of those days count.")
    qualifiers = QualifyingLeagueSerializer(allow_null=True)
    knockouts = FedKnockoutSerializer(many=True, help_text="Those that its leaders go on to.")
    takes_entries = serializers.BooleanField(help_text="Whether any member can enter now.")
    entrants = serializers.IntegerField(help_text="How many are in its standings.")
    entered = serializers.BooleanField(help_text="Whether you are.")
    me = OwnStandingSerializer(allow_null=True)
    winners = PlayerNameSerializer(many=True, help_text="Empty until it is final.")
    rounds = KnockoutRoundSerializer(many=True, help_text="Empty but for a drawn knock-out.")


class CompetitionDaySerializer(PlainSerializer):
    """What one Medal earned in a competition."""

    date = serializers.DateField()
    score = serializers.IntegerField(help_text="In strokes.")
    points = serializers.IntegerField()
    counted = serializers.BooleanField(help_text="Whether it is among the days in the total.")


class OpenCaseSerializer(PlainSerializer):
    """Medals played unusually like the engine, on which staff have not ruled. It is no proof."""

    holes = serializers.IntegerField()
    first_day = serializers.DateField()
    last_day = serializers.DateField()


class CompetitionStandingSerializer(PlainSerializer):
    """An entrant's place. In a knock-out it is how far they got, or before the draw their seed."""

    rank = serializers.IntegerField()
    player = PlayerNameSerializer()
    score = serializers.IntegerField(help_text="In points.")
    handicap = serializers.FloatField(allow_null=True)
    by_day = CompetitionDaySerializer(many=True)
    open_case = OpenCaseSerializer(
        allow_null=True, help_text="Only for organisers, and never about themselves."
    )


class CompetitionStandingsSerializer(PlainSerializer):
    """A page of a competition's standings, best first."""

    results = CompetitionStandingSerializer(many=True)
    next = serializers.CharField(allow_null=True)
    me = CompetitionStandingSerializer(allow_null=True)


class ExportedEntrantSerializer(PlainSerializer):
    """Your entry in a competition."""

    competition = serializers.CharField(source="competition_id")
    name = serializers.CharField(source="competition.name")
    club = serializers.CharField(source="competition.club_id")
    entered_at = serializers.DateTimeField()
    seed = serializers.IntegerField(allow_null=True)
    exit = serializers.CharField(help_text="`withdrawn`, `disqualified`, `banned` or empty.")
    exit_at = serializers.DateTimeField(allow_null=True)
