"""The one way to change a match: under its lock, and after its clock has had its say."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from functools import partial
from threading import Lock, Semaphore
from uuid import UUID

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from api import streams
from api.database import give_back_connection
from api.errors import Unavailable
from matches import bots, turns
from matches.reading import lock, read
from matches.state import MatchState

logger = logging.getLogger(__name__)

_bot_thread = ThreadPoolExecutor(1, "bots")
_bot_jobs: dict[UUID, Future[None]] = {}
_bot_jobs_lock = Lock()
_waiting_places = Semaphore(max(1, settings.GOLF_THREADS // 8))


def changing(match_id: UUID) -> AbstractContextManager[MatchState]:
    return changing_with(partial(lock, match_id))


@contextmanager
def changing_with(lock_match: Callable[[], MatchState]) -> Iterator[MatchState]:
    """Lock a match for the block, then move it on as far as it can go, and save it.

    A turn that was already due is committed before the block runs. Otherwise a refusal in the
    block would roll the turn back, after perhaps naming its card.
    """
    with transaction.atomic():
        state, now = lock_match(), timezone.now()
        if not state.is_due(now):
            yield state
            _advance_and_save(state, now)
            return
        _advance_and_save(state, now)
    with transaction.atomic():
        state = lock(state.match.pk)
        yield state
        _advance_and_save(state, now)


@transaction.atomic
def catch_up(match_id: UUID) -> MatchState:
    """Of all who find a match due, the first to get its lock does the work."""
    state, now = lock(match_id), timezone.now()
    if state.is_due(now):
        _advance_and_save(state, now)
    return state


def wait_for_bots(match_id: UUID, seconds: float) -> None:
    """Only a few requests wait at once, since each holds one of the threads for play."""
    if (job := _bot_jobs.get(match_id)) and _waiting_places.acquire(blocking=False):
        try:
            give_back_connection()
            wait([job], seconds)
        finally:
            _waiting_places.release()


def _advance_and_save(state: MatchState, now: datetime) -> None:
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
    before = read(match_id)
    deal, rules = before.match.deal, before.match.rule_set
    if deal is None or not before.awaits_bots:
        return
    waiting = {seat.bot for seat in before.bots if not seat.bot_line}
    lines = {bot: bots.line_of(bot, deal, rules) for bot in waiting}
    with changing(match_id) as state:
        for seat in state.bots:
            if state.match.deal == deal and not seat.bot_line:
                seat.bot_line, seat.ready = lines[seat.bot], True
