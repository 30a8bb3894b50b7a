"""What the competitions' routes accept."""

from typing import Any
from uuid import UUID

import regex
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.serializers import LabelField
from api.cursors import PageQuery
from api.fields import PlainSerializer, TextField, WholeNumberField
from competitions.models import MAX_NAME, MAX_NOTE, Format, Status
from competitions.organising import MOST_LEAGUE_DAYS
from competitions.settling import FEWEST_ENTRANTS
from leaderboards.clubs.joining import MAX_MEMBERS

CONTROL = regex.compile(r"[^\P{Cc}\n\t]")


class IdField(serializers.UUIDField):
    """DRF's own would take a number."""

    def to_internal_value(self, data: Any) -> UUID:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class NoteField(TextField):
    def to_internal_value(self, data: Any) -> str:
        note = regex.sub(r"\r\n?", "\n", super().to_internal_value(data))
        if CONTROL.search(note):
            raise serializers.ValidationError(_("A note cannot hold control characters."))
        return note


class QualifiersSerializer(PlainSerializer):
    """The league whose leaders are a knock-out's entrants, seeded in their order."""

    competition = IdField(help_text="A league of the same club.")
    top = WholeNumberField(min_value=FEWEST_ENTRANTS, max_value=MAX_MEMBERS)


class NewCompetitionSerializer(PlainSerializer):
    """A league or a knock-out, played through each day's Medal."""

    name = LabelField(max_length=MAX_NAME)
    format = serializers.ChoiceField(Format.values)
    first_day = serializers.DateField(help_text="From tomorrow to a year ahead.")
    days = WholeNumberField(
        min_value=1,
        max_value=MOST_LEAGUE_DAYS,
        required=False,
        help_text="A league needs its length. A knock-out's rounds last 1-7 days, by default 3.",
    )
    best_days = WholeNumberField(
        min_value=1,
        max_value=MOST_LEAGUE_DAYS,
        required=False,
        allow_null=True,
        help_text="How many of a player's days count in a league. By default all do.",
    )
    note = NoteField(
        max_length=MAX_NOTE,
        required=False,
        allow_blank=True,
        help_text="Plain text, for the rules and the prize.",
    )
    qualifiers = QualifiersSerializer(required=False, allow_null=True)


class CompetitionChangeSerializer(NewCompetitionSerializer):
    """What to change. Once a competition has begun, only its name and its note can."""

    name = LabelField(max_length=MAX_NAME, required=False)
    format = serializers.ChoiceField(Format.values, required=False)
    first_day = serializers.DateField(required=False)


class NewEntrantSerializer(PlainSerializer):
    """Whom to enter."""

    player = IdField(required=False, help_text="A member, for organisers. By default, yourself.")
    only_if_new = serializers.BooleanField(
        required=False, help_text="Refuse someone who withdrew or was disqualified, as `forbidden`."
    )


class CompetitionsQuery(PlainSerializer):
    status = serializers.ChoiceField(Status.values, required=False)


class StandingsQuery(PageQuery):
    format = serializers.ChoiceField(
        ["json", "csv"], default="json", help_text="`csv` is the whole table, for a spreadsheet."
    )
