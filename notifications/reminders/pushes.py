"""What a push says. Like a mail it is written only as it is sent, and only if it is still true."""

from collections.abc import Collection
from datetime import date, datetime, timedelta
from typing import NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from community import site
from daily import schedule
from golf.models import Game
from golf.modes import SHARED_MODES
from languages.catalogues import speaking
from matches.models import Match, MatchStatus
from notifications.models import Message, Push, Reminder

TEST_LIFETIME = timedelta(minutes=5)


class Payload(NamedTuple):
    title: str
    body: str
    url: str


def message(event: Push, reminder_id: UUID, expires_at: datetime, **content: UUID) -> Message:
    """Unsaved. It names its reminder without a foreign key, so ending one never waits for it."""
    return Message(event=event, content={"reminder": reminder_id, **content}, expires_at=expires_at)


def who_played(player_ids: Collection[UUID], day: date) -> set[UUID]:
    """Those who have finished either of the day's holes, as a streak asks."""
    games = Game.objects.filter(player__in=player_ids, mode__in=SHARED_MODES, date=day)
    return set(games.exclude(finished_at=None).values_list("player", flat=True))


def write(message: Message) -> tuple[Reminder, Payload] | None:
    """None if there is no longer anyone to tell, or anything to tell them."""
    reminders = Reminder.objects.filter(pk=message.content["reminder"], player__banned=False)
    if (reminder := reminders.select_related("player").first()) is None:
        return None
    with speaking(reminder.player.language):
        payload = _payload(message, reminder)
    return payload and (reminder, payload)


def _payload(message: Message, reminder: Reminder) -> Payload | None:
    path = "/"
    if message.event == Push.TEST:
        body = _("Reminders work on this device.")
    elif message.event == Push.DAY:
        if who_played([reminder.player_id], schedule.today()):
            return None
        body = _("Today's hole is waiting for you.")
    else:
        match_id, starts_at = message.content["match"], message.expires_at
        booked = Match.objects.filter(pk=match_id, status=MatchStatus.OPEN, starts_at=starts_at)
        if not booked.filter(seats__player=reminder.player_id).exists():
            return None
        local = starts_at.astimezone(ZoneInfo(reminder.time_zone))
        body = _("Your tee time starts at {time}.").format(time=f"{local:%H:%M}")
        path = f"/#/matches/{match_id}"
    return Payload(site.current().name, body, reminder.site_url + path)
