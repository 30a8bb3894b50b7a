"""Stored analyses: reading one for a request, and working through the queue in the background."""

from dataclasses import astuple
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from golf import engine, games, sealing
from golf.coaching import analysis_queue, handicaps
from golf.coaching.solver_process import analyse_lines
from golf.coaching.solving import in_background
from golf.errors import Sealed, Unfinished
from golf.models import Analysis, Game
from golf.modes import DAILY, SEALED_MODES

#: The most games of one deal to analyse and store together.
BATCH = 200
#: A batch takes seconds. If its process dies, another takes it over after this long.
CLAIM_TIME = timedelta(seconds=30)


class Job(NamedTuple):
    game: UUID
    player: UUID
    mode: str
    rules: str
    deal: str
    moves: str


def analysis_of(game: Game, asker: str) -> Analysis | None:
    """A readable game's analysis, or None once it has been asked for."""
    position = games.judge(game, game.moves)
    if not game.finished_at:
        raise Unfinished(position)
    if game.mode_info.live and not sealing.may_see(game.player_id, sealing.Part.STOCK, game):
        raise Sealed("A game in a match is analysed once the hole has ended for everyone.")
    stored = Analysis.objects.filter(game=game).first()
    if stored and stored.version == engine.ANALYSIS_VERSION:
        return stored
    analysis_queue.ask_for(game, stored, asker)
    return None


def analyse_next() -> bool:
    """Analyse the next batch of games. Returns False if none is left unclaimed."""
    return _analyse(_claim_batch(Analysis.Priority.BACKLOG))


def analyse_asked_for() -> bool:
    """The same, of only those games that someone is waiting for."""
    return _analyse(_claim_batch(Analysis.Priority.ASKED_FOR))


def _analyse(jobs: list[Job]) -> bool:
    if jobs:
        first, lines = jobs[0], [job.moves for job in jobs]
        keep = first.mode == DAILY.name
        _store(jobs, in_background(analyse_lines, first.deal, first.rules, lines, keep))
    return bool(jobs)


def _claim_batch(last_priority: Analysis.Priority) -> list[Job]:
    """The first game in the queue, and those near it that have the same deal."""
    while True:
        now = timezone.now()
        free = Analysis.objects.filter(
            Q(claimed_at=None) | ~Q(claimed_at__range=(now - CLAIM_TIME, now + CLAIM_TIME)),
            priority__isnull=False,  # SQLite needs these very words to use the queue's index.
            priority__lte=last_priority,
        )
        rows = free.order_by("priority", "queued_at").values_list(
            "game",
            "game__player",
            "game__mode",
            "game__rules",
            "game__deal",
            "game__moves",
        )
        jobs = [Job._make(row) for row in rows[:BATCH]]
        batch = [job for job in jobs if (job.deal, job.rules) == (jobs[0].deal, jobs[0].rules)]
        # If another machine took only some, both analyse those, and store the same figures.
        if not batch or free.filter(pk__in=[job.game for job in batch]).update(claimed_at=now):
            return batch


@transaction.atomic
def _store(jobs: list[Job], results: list[engine.Analysis | None]) -> None:
    players = analysis_queue.lock_players(job.player for job in jobs)
    done = [
        Analysis(
            game_id=job.game,
            version=engine.ANALYSIS_VERSION,
            expected=result.expected,
            given_away=result.given_away,
            luck=result.luck,
            decision_rows=[astuple(decision) for decision in result.decisions],
            outlook=result.outlook,
        )
        for job, result in zip(jobs, results, strict=True)
        if result and job.player in players
    ]
    fields = [field.name for field in Analysis._meta.fields if not field.primary_key]
    Analysis.objects.bulk_create(
        done, update_conflicts=True, unique_fields=["game"], update_fields=fields
    )
    # A game that cannot be replayed leaves the queue. The audit is what reports it.
    unplayable = [job.game for job, result in zip(jobs, results, strict=True) if not result]
    Analysis.objects.filter(pk__in=unplayable).delete()
    handicaps.refresh({job.player for job in jobs if job.mode in SEALED_MODES} & players)
