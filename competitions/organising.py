"""Setting a competition up, changing it and cancelling it."""

from datetime import date
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from accounts.models import Player
from competitions import access, settling, timetable
from competitions.models import Competition, Format, Status
from golf.calendar import DAY
from golf.errors import Closed
from languages.wording import number
from leaderboards.clubs import membership
from leaderboards.clubs.joining import ClubFull

MOST_LEAGUE_DAYS, MOST_ROUND_DAYS, USUAL_ROUND_DAYS = 92, 7, 3
MOST_DAYS_AHEAD = 366
MAX_UNFINISHED, MAX_KEPT = 20, 1000


@transaction.atomic
def create(organiser: Player, club_id: UUID, **fields: Any) -> Competition:
    club = membership.organised_by(organiser, club_id)
    settling.settle_club(club_id)
    if club.competitions.unfinished().count() >= MAX_UNFINISHED:
        raise ClubFull(
            _("A club can have {n} competitions that have not ended.").format(n=MAX_UNFINISHED)
        )
    if club.competitions.count() >= MAX_KEPT:
        raise ClubFull(_("A club can hold {n} competitions in all.").format(n=number(MAX_KEPT)))
    competition = Competition(club=club, name=fields.pop("name"), note=fields.pop("note", ""))
    _plan(competition, **fields)
    competition.save()
    return competition


@transaction.atomic
def change(organiser: Player, competition_id: UUID, **fields: Any) -> None:
    competition = access.locked_for(organiser, competition_id)
    access.require_organiser(organiser, competition.club)
    competition.name = fields.pop("name", competition.name)
    competition.note = fields.pop("note", competition.note)
    plan = _plan_of(competition)
    if fields.get("best_days") == fields.get("days", competition.days):
        fields["best_days"] = None  # That is how "all of them" is shown.
    if plan | fields != plan:
        if competition.status != Status.OPEN:
            raise Closed(_("Only the name and the note can change now."))
        if fields.get("format", competition.format) != competition.format:
            plan = {"first_day": competition.first_day}
        _plan(competition, **plan | fields)
        _require_time_for_knockouts(competition)
    competition.save()


@transaction.atomic
def cancel(organiser: Player, competition_id: UUID) -> None:
    """A league takes with it the knock-outs that were waiting for its leaders."""
    competition = access.locked_for(organiser, competition_id)
    access.require_organiser(organiser, competition.club)
    if competition.status == Status.FINAL:
        raise Closed(_("This competition is final, and cannot be cancelled."))
    with_knockouts = Competition.objects.filter(Q(pk=competition_id) | Q(league=competition_id))
    with_knockouts.filter(cancelled_at=None).update(cancelled_at=timezone.now(), decides_on=None)


def earliest_after(league: Competition) -> date:
    """A league is final an hour into the day after its last, and its knock-out waits a day more."""
    return league.days_of_round(1)[1] + 2 * DAY


def _plan_of(competition: Competition) -> dict[str, Any]:
    qualifiers = {"competition": competition.league_id, "top": competition.top}
    return {
        "format": competition.format,
        "first_day": competition.first_day,
        "days": competition.days,
        "best_days": competition.best_days,
        "qualifiers": qualifiers if competition.league_id else None,
    }


def _plan(
    competition: Competition,
    format: str,
    first_day: date,
    days: int | None = None,
    best_days: int | None = None,
    qualifiers: dict[str, Any] | None = None,
) -> None:
    today = timetable.today()
    if not today < first_day <= today + MOST_DAYS_AHEAD * DAY:
        raise _refusal(
            "first_day",
            _("Choose a day from tomorrow, {day}, to a year ahead.").format(day=today + DAY),
        )
    competition.format, competition.first_day = format, first_day
    competition.best_days = None if best_days == days else best_days
    competition.league = competition.top = competition.last_day = None
    if format == Format.LEAGUE:
        if days is None:
            raise _refusal("days", _("Say how many days the league lasts."))
        if best_days and best_days > days:
            raise _refusal("best_days", _("The league has only {n} days.").format(n=days))
        if qualifiers:
            raise _refusal("qualifiers", _("Only a knock-out takes qualifiers."))
        competition.days, competition.last_day = days, first_day + (days - 1) * DAY
        return
    competition.days = days or USUAL_ROUND_DAYS
    if competition.days > MOST_ROUND_DAYS:
        raise _refusal("days", _("A round lasts at most {n} days.").format(n=MOST_ROUND_DAYS))
    if competition.best_days:
        raise _refusal("best_days", _("In a knock-out every day counts."))
    if qualifiers:
        competition.league = _qualifying_league(competition, qualifiers["competition"])
        competition.top = qualifiers["top"]


def _qualifying_league(knockout: Competition, league_id: UUID) -> Competition:
    leagues = knockout.club.competitions.filter(format=Format.LEAGUE, cancelled_at=None)
    league = leagues.exclude(pk=knockout.pk).filter(pk=league_id).first()
    if league is None:
        raise _refusal("qualifiers", _("Choose one of this club's leagues that is not cancelled."))
    if knockout.first_day < (earliest := earliest_after(league)):
        raise _refusal(
            "first_day",
            _("It can begin on {earliest}, once “{league}” is final.").format(
                earliest=earliest, league=league
            ),
        )
    return league


def _require_time_for_knockouts(league: Competition) -> None:
    for knockout in league.knockouts.filter(cancelled_at=None):
        if not league.is_league:
            raise _refusal(
                "format",
                _("“{knockout}” takes its qualifiers from this league.").format(knockout=knockout),
            )
        if knockout.first_day < earliest_after(league):
            raise _refusal(
                "days",
                _("It would end too late for “{knockout}”. Move that first.").format(
                    knockout=knockout
                ),
            )


def _refusal(field: str, reason: str) -> ValidationError:
    return ValidationError({field: [reason]})
