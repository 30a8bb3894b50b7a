"""Finding what has happened lately, and queueing it for the webhooks that should hear of it.

News is read from stored times, so none is lost while the schedule is stopped for up to a day.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from competitions import settling, timetable
from competitions.bracket import rounds_for
from competitions.models import Competition
from competitions.timetable import SETTLING
from daily.models import Hole
from daily.seasons import final_seasons
from golf import calendar
from languages.catalogues import speaking
from leaderboards.models import Club
from matches.models import Match, MatchStatus
from notifications import competition_events, events, match_events
from notifications.events import Event
from notifications.models import Format, Message, QueuedNews, Webhook

logger = logging.getLogger(__name__)

DAY = timedelta(days=1)
MAX_WAITING = 100


@dataclass(frozen=True)
class News:
    key: str
    at: datetime
    event_for: Callable[[Club], Event | None]
    club_id: UUID | None = None
    """None if it is for every club."""


def queue_news() -> None:
    if not Webhook.objects.filter(disabled_at=None).exists():
        return
    now = timezone.now()
    recent = [news for source in SOURCES for news in source(now)]
    queued = QueuedNews.objects.in_bulk([news.key for news in recent])
    for news in sorted(recent, key=lambda news: news.at):
        if news.key not in queued:
            _queue_for_clubs(news)
            QueuedNews.objects.get_or_create(key=news.key)


def queue(webhook: Webhook, event: Event, at: datetime, news_key: str = "") -> bool:
    """Returns False if the webhook has too many messages waiting to take another."""
    if webhook.messages.filter(due_at__isnull=False).count() >= MAX_WAITING:
        return False
    club = {"id": webhook.club_id, "name": webhook.club.name}
    data = {"club": club, **event.data, "url": webhook.site_url + event.path}
    webhook.messages.create(
        event=event.type,
        news_key=news_key,
        content={"timestamp": at, "data": data, "lines": event.lines},
        expires_at=timezone.now() + DAY,
    )
    return True


def _queue_for_clubs(news: News) -> None:
    """Each message is committed alone, and a run that was cut short is finished by the next."""
    webhooks = Webhook.objects.filter(disabled_at=None, created_at__lte=news.at)
    if news.club_id:
        webhooks = webhooks.filter(club=news.club_id)
    served = Message.objects.filter(news_key=news.key).values("webhook")
    by_club = defaultdict(list)
    for webhook in webhooks.exclude(pk__in=served).select_related("club"):
        by_club[webhook.club].append(webhook)
    for club, its_webhooks in by_club.items():
        with speaking(club.language):
            event = news.event_for(club)
        for webhook in its_webhooks:
            if event and (event.lines or webhook.format == Format.STANDARD):
                # Another scheduler may have queued it, or the webhook may just have been removed.
                with suppress(IntegrityError), transaction.atomic():
                    if not queue(webhook, event, news.at, news.key):
                        logger.warning("Webhook %s is too far behind for more news.", webhook.pk)


def _opened_holes(now: datetime) -> Iterator[News]:
    for day, holes in _by_date(Hole.objects.filter(opens_at__lte=now, closes_at__gt=now)).items():
        yield News(f"hole.opened:{day}", holes[0].opens_at, partial(events.hole_opened, holes))


def _final_days(now: datetime) -> Iterator[News]:
    ended = Hole.objects.filter(final_at__range=(now - DAY, now - SETTLING))
    for day, holes in _by_date(ended).items():
        if all(hole.is_final for hole in holes):
            yield News(f"day.final:{day}", holes[0].final_at, partial(events.day_final, holes))


def _final_seasons(now: datetime) -> Iterator[News]:
    for season in final_seasons(since=calendar.date_at(now) - 2 * DAY):
        last_hole = Hole.objects.filter(mode=season.mode.name, date=season.span.last)
        final_at = last_hole.values_list("final_at", flat=True).first()
        final_at = final_at or calendar.start_of(season.span.last + DAY)
        if now - DAY <= final_at <= now - SETTLING:
            yield News(
                f"season.final:{season.board}", final_at, partial(events.season_final, season)
            )


def _matches(now: datetime) -> Iterator[News]:
    matches, since = Match.objects.filter(club__in=Webhook.objects.values("club")), now - DAY
    for match in matches.filter(finished_at=None, starts_at__isnull=False):
        if match.created_at >= since and match.is_open:
            yield _of_match(match, match_events.scheduled, match.created_at)
        if match.moved_at and match.moved_at >= since:
            yield _of_match(match, match_events.moved, match.moved_at, match.moved_at.timestamp())
    for match in matches.filter(finished_at__gte=since, voided=False):
        if match.status == MatchStatus.FINISHED:
            yield _of_match(match, match_events.finished, match.finished_at or now)
        elif match.starts_at and not match.started_at:
            yield _of_match(match, match_events.cancelled, match.finished_at or now)


def _of_match(
    match: Match, event_of: Callable[[Match, Club], Event], at: datetime, *occasion: object
) -> News:
    key = ":".join(map(str, [f"match.{event_of.__name__}", match.pk, *occasion]))
    return News(key, at, partial(event_of, match), match.club_id)


def _competitions(now: datetime) -> Iterator[News]:
    heard = Competition.objects.filter(club__in=Webhook.objects.values("club"), cancelled_at=None)
    settling.settle(heard)
    today = timetable.today()
    times = {day: timetable.times_of(day) for day in (today - 2 * DAY, today - DAY, today)}
    opened = {day: at for day, (at, _, _) in times.items() if now - DAY <= at <= now}
    final = {day: at for day, (_, _, at) in times.items() if now - DAY <= at <= now - SETTLING}
    for each in heard.with_status().filter(first_day__lte=today, last_day__gte=min(times)):
        for name, at, event_for in _moments_of(each, opened, final):
            yield News(f"competition.{name}:{each.pk}", at, event_for, each.club_id)


def _moments_of(
    competition: Competition, opened: dict[date, datetime], final: dict[date, datetime]
) -> Iterator[tuple[str, datetime, Callable[[Club], Event]]]:
    if at := opened.get(competition.first_day):
        yield "started", at, partial(competition_events.started, competition)
    for number in range(1, rounds_for(competition.seeds) + 1) if competition.seeds else ():
        if at := final.get(competition.days_of_round(number)[1]):
            event_for = partial(competition_events.round_decided, competition, number)
            yield f"round.{number}", at, event_for
    if competition.last_day and (at := final.get(competition.last_day)):
        yield "final", at, partial(competition_events.final, competition)


def _by_date(holes: QuerySet[Hole]) -> dict[date, list[Hole]]:
    found = defaultdict(list)
    for hole in holes.filter(voided=False).defer("deal", "solution").order_by("mode"):
        found[hole.date].append(hole)
    return found


SOURCES = [_opened_holes, _final_days, _final_seasons, _matches, _competitions]
