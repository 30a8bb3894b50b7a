"""A tee time as a calendar file (RFC 5545)."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Alarm, Calendar, Event
from rest_framework.exceptions import NotFound

from community import site
from matches.models import Match, MatchStatus
from notifications.reminders.queueing import TEE_TIME_NOTICE

#: The columns' first run, and one after each card of the stock.
CLOCKS_IN_A_HOLE = 17


def calendar_file(match: Match, site_url: str) -> bytes:
    """Opened again after the tee time has moved or been cancelled, it replaces the earlier one."""
    if match.starts_at is None:
        raise NotFound(_("That match has no tee time."))
    name, url = site.current().name, f"{site_url}/#/matches/{match.pk}"
    title = match.name or _("tee time")
    event = Event()
    event.add("uid", str(match.pk))
    event.add("dtstamp", timezone.now())
    event.add("sequence", match.version)
    event.add("dtstart", match.starts_at)
    event.add("duration", timedelta(seconds=match.holes * CLOCKS_IN_A_HOLE * match.seconds))
    event.add("summary", f"{name}: {title}")
    event.add("url", url)
    event.add("description", url)  # Some calendars do not show the URL.
    event.add("status", "CANCELLED" if match.status == MatchStatus.CANCELLED else "CONFIRMED")
    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", event["summary"])
    alarm.add("trigger", -TEE_TIME_NOTICE)
    event.add_component(alarm)
    calendar = Calendar()
    calendar.add("version", "2.0")
    # Not translated: it names the program.
    calendar.add("prodid", "-//Daily Golf//Tee time//EN")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
