"""Matches as the schema describes them. `matches.snapshots` builds the answers."""

from rest_framework import serializers

from accounts.serializers import PlayerNameSerializer
from api.fields import PlainSerializer
from golf.engine import RULE_SETS
from golf.modes import MatchOptions
from golf.serializers import DealSerializer, GameSerializer
from matches.models import MatchStatus


class MatchPlayerSerializer(PlainSerializer):
    """A player or a bot in a match."""

    player = PlayerNameSerializer(allow_null=True, help_text="Null for a bot or a deleted account.")
    bot = serializers.ChoiceField(MatchOptions.bots, allow_null=True)
    ready = serializers.BooleanField()
    away = serializers.BooleanField(help_text="Missed three clocks running, so is not waited for.")
    left = serializers.BooleanField(help_text="Conceded the match.")
    done = serializers.BooleanField(help_text="Out of this hole, as of the last card turned.")
    cards_left = serializers.IntegerField(help_text="As of the last card turned.")
    scores = serializers.ListField(
        child=serializers.IntegerField(), help_text="Strokes on the holes that have ended."
    )
    total = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True, help_text="Null until the match ends.")
    games = serializers.ListField(
        child=serializers.CharField(), help_text="The ids of the games behind `scores`."
    )
    moves = serializers.CharField(
        required=False,
        allow_null=True,
        help_text="The line as of the last card. Players get it only once the hole has ended.",
    )
    rating = serializers.IntegerField(allow_null=True, help_text="On joining a quick match.")
    rating_change = serializers.IntegerField(allow_null=True)


class MatchPlayerListSerializer(PlainSerializer):
    """One page of a match's players, leaders first."""

    results = MatchPlayerSerializer(many=True)
    next = serializers.CharField(allow_null=True)


class MatchFieldSerializer(PlainSerializer):
    """How many are in a match, however few its snapshot lists."""

    players = serializers.IntegerField(help_text="People and bots, with those who have conceded.")
    waiting = serializers.IntegerField(help_text="How many the next card is waiting for.")


class MatchClubSerializer(PlainSerializer):
    """The club that a match is played in."""

    id = serializers.CharField()
    name = serializers.CharField()


class MatchSettingsSerializer(PlainSerializer):
    id = serializers.CharField()
    name = serializers.CharField(allow_null=True, help_text="Not shown to the public.")
    status = serializers.ChoiceField(MatchStatus.values)
    reserved = serializers.BooleanField(help_text="Only the members whom it lists may join.")
    rules = serializers.ChoiceField(list(RULE_SETS))
    holes = serializers.IntegerField()
    seconds = serializers.IntegerField()
    starts_at = serializers.DateTimeField(allow_null=True)


class MatchInvitationSerializer(MatchSettingsSerializer):
    """What someone who holds a match's invite code may see before joining."""

    host = PlayerNameSerializer(allow_null=True)
    players = serializers.IntegerField()


class MatchSerializer(MatchSettingsSerializer):
    """A snapshot of a live match, as the caller may see it."""

    version = serializers.IntegerField(help_text="Rises with each change that rivals can see.")
    rated = serializers.BooleanField()
    quick = serializers.BooleanField()
    voided = serializers.BooleanField(help_text="Struck out by a moderator.")
    invite_code = serializers.CharField(allow_null=True, help_text="Null for a `read` token.")
    may_join = serializers.BooleanField(help_text="Whether you could take a seat now.")
    host = serializers.CharField(allow_null=True, help_text="A player's id.")
    club = MatchClubSerializer(allow_null=True, help_text="Shown only to the club's members.")
    created_at = serializers.DateTimeField()
    expires_at = serializers.DateTimeField(
        allow_null=True, help_text="When it is cancelled, if it has not started."
    )
    bot_offer_at = serializers.DateTimeField(
        allow_null=True, help_text="When to offer a bot to someone who waits for a quick match."
    )
    finished_at = serializers.DateTimeField(allow_null=True)
    hole = serializers.IntegerField(help_text="From 1; 0 before the start.")
    turned = serializers.IntegerField()
    deal = DealSerializer(allow_null=True, help_text="Of the latest hole.")
    turns_at = serializers.DateTimeField(allow_null=True, help_text="When the shot clock ends.")
    next_hole_at = serializers.DateTimeField(allow_null=True, help_text="Set between holes.")
    now = serializers.DateTimeField(help_text="The server's time, to count down against.")
    rematch = serializers.CharField(allow_null=True, help_text="Its id, once someone has asked.")
    game = GameSerializer(allow_null=True, help_text="Yours on this hole; null for a watcher.")
    field = MatchFieldSerializer()
    players = MatchPlayerSerializer(
        many=True, help_text="Everyone, in a match of up to 20. Otherwise the leaders and you."
    )


class ExportedMatchSerializer(MatchSerializer):
    """A match that the caller has a seat in."""

    games = GameSerializer(many=True, help_text="Yours, on every hole.")


class AdmissionSerializer(PlainSerializer):
    """A match that reserved a seat for the caller, or that they were removed from."""

    match = serializers.CharField(source="match_id")
    admitted = serializers.BooleanField()
