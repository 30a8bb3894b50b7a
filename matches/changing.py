"""The one way to change a match: under its lock, and after its clock has had its say."""

import logging
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from threading import Lock, Semaphore
from uuid import UUID

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone
from rest_framework.exceptions import NotFound

from api import arrivals, streams
from api.database import give_back_connection
from api.errors import Unavailable
from matches import bots, hosts, turns
from matches.models import Match, Seat
from matches.reading import NO_SUCH_MATCH, read
from matches.state import MatchState

logger = logging.getLogger(__name__)

BOT_PATIENCE_SECONDS = 3

_bot_thread = ThreadPoolExecutor(1, "bots")
_bot_jobs: dict[UUID, Future[None]] = {}
_bot_jobs_lock = Lock()
_waiting_places = Semaphore(max(1, settings.GOLF_THREADS // 8))


def lock(match_id: UUID) -> Match:
    """A quick match that was merged into another has no seats, and stands for that other."""
    for match in Match.objects.select_for_update(no_key=True).filter(pk=match_id):
        return lock(match.merged_into_id) if match.merged_into_id else match
    raise NotFound(NO_SUCH_MATCH)


@contextmanager
def changing(match_id: UUID) -> Iterator[MatchState]:
    """Lock a match for the block, then move it on as far as it can go, and save it.

    A turn that was already due is committed before the block runs. Otherwise a refusal in the
    block would roll the turn back, after perhaps naming its card.
    """
    with transaction.atomic():
        state, now = MatchState.of(lock(match_id)), timezone.now()
        if not state.match.is_due(arrivals.heard_until()):
            yield state
            move_on(state, now)
            return
        move_on(state, now)
    with transaction.atomic():
        state = MatchState.of(lock(state.match.pk))
        yield state
        move_on(state, now)


@transaction.atomic
def catch_up(match_id: UUID) -> Match:
    """Of all who find a match due, the first to get its lock does the work."""
    match = lock(match_id)
    if match.is_due(arrivals.heard_until()) or hosts.with_outsiders_as_hosts([match]):
        move_on(MatchState.of(match), timezone.now())
    return match


def after_bots(match: Match) -> Match:
    """The match once its bots have their lines, if it waits for nobody else and that is soon.

    Only a few requests wait at once, since each holds one of the threads for play.
    """
    job = None if match.waiting else _bot_jobs.get(match.pk)
    if job is None or not _waiting_places.acquire(blocking=False):
        return match
    try:
        give_back_connection()
        wait([job], BOT_PATIENCE_SECONDS)
    finally:
        _waiting_places.release()
    return read(match.pk)


def move_on(state: MatchState, now: datetime) -> None:
    turns.advance(state, now)
    if state.save(now):
        transaction.on_commit(streams.wake)
    if state.awaits_bots:
        transaction.on_commit(partial(_start_bots, state.match.pk))


def _start_bots(match_id: UUID) -> None:
    with _bot_jobs_lock:
        if match_id not in _bot_jobs:
            _bot_jobs[match_id] = _bot_thread.submit(_run_bots, match_id)


def _run_bots(match_id: UUID) -> None:
    """If this fails, or its process dies, the match falls due and the next look starts it again."""
    try:
        work_out_bots(match_id)
    except Unavailable as error:
        logger.warning("A bot in match %s has to wait: %s", match_id, error)
    except Exception:
        logger.exception("A bot in match %s failed.", match_id)
    finally:
        connection.close()
        with _bot_jobs_lock:
            del _bot_jobs[match_id]


def work_out_bots(match_id: UUID) -> None:
    """Work out the slow bots' lines for this hole. No card turns until they are stored."""
    match = read(match_id)
    thinking = Seat.objects.filter(match=match, ready=False).exclude(bot="")
    if not match.hole_is_live or (hole := match.hole) is None:
        return
    lines = {
        bot: bots.line_of(bot, hole.deal, match.rule_set)
        for bot in set(thinking.values_list("bot", flat=True))
    }
    with changing(match_id) as state:
        if state.match.hole_id == hole.pk:
            for bot, line in lines.items():
                turns.give_bots_line(state, bot, line, timezone.now())
