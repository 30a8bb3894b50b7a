"""Stored analyses: reading one for a request, and working through the queue in the background."""

from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from golf import engine, games, sealing
from golf.coaching import analysis_queue, handicaps, stored_reasons
from golf.coaching.foresight import knew_stock
from golf.coaching.solver_process import Result, analyse_lines
from golf.coaching.solving import in_background
from golf.engine.mistakes import Mistake
from golf.errors import Sealed, Unfinished
from golf.models import Analysis, Game
from golf.modes import DAILY, MODES, SEALED_MODES, Scoring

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
        raise Sealed(_("A game in a match is analysed once the hole has ended for everyone."))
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
        results = in_background(analyse_lines, first.deal, first.rules, lines, keep)
        replayed = [job for job, result in zip(jobs, results, strict=True) if result]
        _store(jobs, results, _fair_to_judge(replayed))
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


def row_of(game: UUID, analysis: engine.Analysis, mistakes: list[Mistake] | None) -> Analysis:
    row = Analysis(
        game_id=game,
        version=engine.ANALYSIS_VERSION,
        expected=analysis.expected,
        given_away=analysis.given_away,
        luck=analysis.luck,
        decision_rows=[
            (each.index, each.move, each.best_move, each.cost, stored_reasons.write(each.why))
            for each in analysis.decisions
        ],
        outlook=analysis.outlook,
    )
    if mistakes is not None:
        row.mistake_rows = [(m.index, m.cost, m.theme, bool(m.puzzle)) for m in mistakes]
        puzzles = [(m.index, m.cost, m.puzzle.to_json()) for m in mistakes if m.puzzle]
        row.waiting_puzzles = puzzles or None
    return row


def _fair_to_judge(jobs: list[Job]) -> set[UUID]:
    """A costly choice is no mistake in a game for points, or one played knowing the stock."""
    played = games.sound_games().filter(pk__in=[job.game for job in jobs], mode__in=MODES)
    return {each.pk for each in played if each.scoring is Scoring.STROKES and not knew_stock(each)}


@transaction.atomic
def _store(jobs: list[Job], results: list[Result | None], judged: set[UUID]) -> None:
    players = analysis_queue.lock_players(job.player for job in jobs)
    done = [
        row_of(job.game, result[0], result[1] if job.game in judged else None)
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
