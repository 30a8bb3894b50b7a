"""The bodies of requests about matches."""

from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.serializers import LabelField
from api.fields import PlainSerializer, TextField, WholeNumberField, read_id
from golf.engine import RULE_SETS, STANDARD
from golf.inputs import LineField
from golf.modes import MatchOptions
from matches.models import LONGEST_NAME, MatchStatus

FURTHEST_TEE_TIME = timedelta(days=90)


class FlatListField(serializers.ListField):
    def run_child_validation(self, data: list[Any]) -> list[Any]:
        """DRF would report a fault by its index, and a problem lists plain messages for a field."""
        return [self.child.run_validation(each) for each in data]


class MatchChangeSerializer(PlainSerializer):
    """What can be changed while a match is open."""

    name = LabelField(max_length=LONGEST_NAME, required=False, allow_null=True, allow_blank=True)
    starts_at = serializers.DateTimeField(required=False, help_text="The new tee time.")

    def validate_name(self, name: str | None) -> str:
        return name or ""

    def validate_starts_at(self, starts_at: datetime | None) -> datetime | None:
        now = timezone.now()
        if starts_at and not now < starts_at <= now + FURTHEST_TEE_TIME:
            days = FURTHEST_TEE_TIME.days
            raise serializers.ValidationError(
                _("A tee time must be in the next {n} days.").format(n=days)
            )
        return starts_at


class NewMatchSerializer(MatchChangeSerializer):
    """The settings of a new match."""

    holes = WholeNumberField(default=1, help_text="1, 3 or 9.")
    rules = serializers.ChoiceField(list(RULE_SETS), default=STANDARD.name)
    seconds = WholeNumberField(
        default=MatchOptions.default_seconds,
        min_value=MatchOptions.min_seconds,
        max_value=MatchOptions.max_seconds,
        help_text="The shot clock. A hole's first card gets double.",
    )
    bots = FlatListField(child=serializers.ChoiceField(MatchOptions.bots), required=False)
    club = TextField(required=False, allow_null=True, help_text="A club of yours, to show it to.")
    players = FlatListField(
        source="reserved_for",
        child=TextField(),
        required=False,
        allow_null=True,
        allow_empty=False,
        max_length=MatchOptions.max_players,
        help_text="With `club`: the ids of the only members who may join. Leave yours out to "
        "host without playing.",
    )
    starts_at = serializers.DateTimeField(
        required=False, allow_null=True, help_text="A tee time, at which it starts by itself."
    )

    def validate_holes(self, holes: int) -> int:
        if holes not in MatchOptions.holes:
            raise serializers.ValidationError(_("A match has 1, 3 or 9 holes."))
        return holes

    def validate_bots(self, bots: list[str]) -> list[str]:
        most = MatchOptions.max_players
        if len(bots) >= most:
            raise serializers.ValidationError(
                _("A match has at most {n} players, you included.").format(n=most)
            )
        return bots

    def validate_club(self, club: str | None) -> Any:
        if club is not None and read_id(club) is None:
            raise serializers.ValidationError(_("You are in no such club."))
        return club and read_id(club)

    def validate_players(self, players: list[str] | None) -> set[UUID] | None:
        if players is None:
            return None
        ids = [read_id(player) for player in players]
        if None in ids:
            raise serializers.ValidationError(_("Each must be a member of the match's club."))
        return set(filter(None, ids))


class JoinMatchSerializer(PlainSerializer):
    invite_code = TextField()


class AddBotSerializer(PlainSerializer):
    bot = serializers.ChoiceField(MatchOptions.bots)


class ReadySerializer(PlainSerializer):
    moves = LineField(help_text="The whole line: the saved one through its last `D`, then a run.")


class MatchListQuery(PlainSerializer):
    status = serializers.CharField(
        required=False, help_text="One status, or several with commas: `open,playing`."
    )

    def validate_status(self, text: str) -> set[str]:
        statuses = {status.strip() for status in text.split(",")}
        if not statuses <= set(MatchStatus.values):
            raise serializers.ValidationError(
                _("A status is open, playing, finished or cancelled.")
            )
        return statuses
