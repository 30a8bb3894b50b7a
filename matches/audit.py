"""The audit's check on matches: scorecards against their lines, and ratings against the ledger.

People's own lines are games, which the audit has replayed before this runs. Rows are read without
locks, so whatever looks wrong is read again under its lock before it is believed.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import isclose
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet, TextField
from django.db.models.functions import Cast, Now

from golf import engine
from golf.models import Game
from matches import turns
from matches.models import BotGame, Lock, Match, MatchStatus, Seat
from matches.ratings import ledger
from matches.ratings.audit import rating_differences

BATCH = 100
LEDGER_FIELDS = ("mu_before", "sigma_before", "played_before", "mu", "sigma", "played", "repeats")


def differences(*, rebuild: bool = False) -> Iterator[str]:
    for match_ids in _batches(Match.objects.exclude(hole=0)):
        for match_id in _card_faults(_seats_of(match_ids)):
            yield from _confirm_card(match_id, rebuild)
    for check in (_ledger_differences, rating_differences):
        yield from check(rebuild)
        while rebuild and ledger.replay_stale(BATCH):
            pass


def _batches(rows: QuerySet[Any]) -> Iterator[list[Any]]:
    keys = rows.order_by("pk").values_list("pk", flat=True)
    batch = list(keys[:BATCH])
    while batch:
        yield batch
        batch = list(keys.filter(pk__gt=batch[-1])[:BATCH])


def _seats_of(match_ids: Sequence[UUID]) -> list[Seat]:
    seats = Seat.objects.filter(match__in=match_ids).select_related("match")
    return list(seats.order_by("pk"))


def _card_faults(seats: Sequence[Seat]) -> dict[UUID, list[str]]:
    """What is wrong, by match. The seats are corrected, unsaved."""
    faults: dict[UUID, list[str]] = defaultdict(list)
    true_scores = _people_scores(seats) | _bot_scores(seats, faults)
    by_match: dict[Match, list[Seat]] = defaultdict(list)
    for seat in seats:
        by_match[seat.match].append(seat)
        if seat.player_id or seat.bot:  # A deleted account's games are gone, and its scores stand.
            stored = dict(zip(seat.game_ids, seat.scores, strict=False))
            scores = [true_scores.get(game, stored.get(game, 0)) for game in seat.game_ids]
            if scores != seat.scores:
                fault = f"a seat has scores {seat.scores}, and its games give {scores}"
                faults[seat.match_id].append(fault)
                seat.scores = scores
    for match, own_seats in by_match.items():
        if match.status == MatchStatus.FINISHED:
            held, earned = [seat.place for seat in own_seats], turns.places(own_seats)
            if held != earned:
                faults[match.pk].append(f"its places are {held}, and its scores give {earned}")
                for seat, place in zip(own_seats, earned, strict=True):
                    seat.place = place
    return faults


def _people_scores(seats: Sequence[Seat]) -> dict[str, int]:
    """By game id. A line that does not replay gives none, so the score on the card stands."""
    scores: dict[str, int] = {}
    game_ids = [game_id for seat in seats if seat.player_id for game_id in seat.game_ids]
    for start in range(0, len(game_ids), 10 * BATCH):
        games = Game.objects.filter(pk__in=game_ids[start : start + 10 * BATCH], damaged=False)
        scores |= {str(pk): n for pk, n in games.values_list("pk", "score") if n is not None}
    return scores


def _bot_scores(seats: Sequence[Seat], faults: dict[UUID, list[str]]) -> dict[str, int]:
    scores = {}
    bot_games = BotGame.objects.filter(seat__match__in={seat.match_id for seat in seats})
    columns = "pk", "seat__match", "seat__match__rules", "moves"
    for pk, match_id, rules, moves, code in bot_games.values_list(
        *columns, Cast("deal", TextField())
    ):
        try:
            end = engine.replay(engine.Deal.from_code(code), engine.RULE_SETS[rules], moves)
        except (ValueError, KeyError):
            end = None
        if end and end.is_over:
            scores[str(pk)] = end.strokes
        else:
            faults[match_id].append(f"the bot's game {pk} does not replay to its end")
    return scores


@transaction.atomic
def _confirm_card(match_id: UUID, rebuild: bool) -> list[str]:
    match = Match.objects.select_for_update(no_key=True).get(pk=match_id)
    seats = _seats_of([match_id])
    faults = _card_faults(seats)[match_id]
    if faults and rebuild:
        Seat.objects.bulk_update(seats, ["scores", "place"])
        replayed = list(_bot_scores(seats, defaultdict(list)))
        BotGame.objects.filter(seat__match=match_id).exclude(pk__in=replayed).delete()
        Match.objects.filter(pk=match_id).update(version=F("version") + 1, changed_at=Now())
        ledger.mark_stale(match)
    return [f"Match {match_id}: {fault}." for fault in faults]


def _ledger_differences(rebuild: bool) -> Iterator[str]:
    rated = Match.objects.filter(rated=True, status=MatchStatus.FINISHED)
    for match_ids in _batches(rated):
        for match in rated.filter(pk__in=match_ids):
            if _is_misrated(match):
                with transaction.atomic():
                    Lock.take(ledger.LEDGER)
                    match.refresh_from_db(fields=["voided"])
                    is_misrated = _is_misrated(match)
                    if is_misrated and rebuild:
                        ledger.mark_stale(match)
                if is_misrated:
                    yield f"Match {match.pk}: its changes of rating do not follow from its places."


def _is_misrated(match: Match) -> bool:
    changes = ledger.changes_of(match)
    if any(change.stale for change in changes):
        return False  # The schedule is about to work it out again.

    def figures() -> list[float]:
        return [getattr(change, name) for change in changes for name in LEDGER_FIELDS]

    stored = figures()
    ledger.recalculate(match, changes)
    return not all(map(isclose, stored, figures()))
