"""The audit's check on knock-outs: each stored round is whole, and follows from the one before.

A tie's scores are not compared with the games, because a tie stands when a score is voided later.
"""

from collections.abc import Iterator

from django.db import transaction

from competitions import bracket, settling
from competitions.bracket import Tie, Way
from competitions.models import Competition, DecidedTie
from leaderboards.models import Club


def differences(*, rebuild: bool = False) -> Iterator[str]:
    drawn = Competition.objects.filter(seeds__isnull=False, cancelled_at=None)
    for knockout_id, club_id in list(drawn.values_list("pk", "club")):
        with transaction.atomic():
            Club.objects.select_for_update().filter(pk=club_id).exists()
            knockout = drawn.filter(pk=knockout_id).first()
            number = knockout and _first_wrong_round(knockout)
            if knockout and number and rebuild:
                _decide_again(knockout, number)
        if number:
            yield f"Competition {knockout_id}: the ties stored for round {number} are wrong."


def _first_wrong_round(knockout: Competition) -> int | None:
    stored, seeds = list(knockout.ties.order_by("position")), knockout.seeds or 0
    before: list[Tie] = []
    for number in range(1, bracket.rounds_for(seeds) + 1):
        ties = [tie for tie in stored if tie.round == number]
        if knockout.decides_on and knockout.decides_on <= knockout.days_of_round(number)[1]:
            return number if any(tie.round >= number for tie in stored) else None
        pairs = bracket.pairs(seeds, before)
        if [tie.position for tie in ties] != list(range(len(pairs))):
            return number
        if not all(map(_is_sound, ties, pairs)):
            return number
        before = [Tie(pair, (0, 0), tie.winner) for tie, pair in zip(ties, pairs, strict=True)]
    return None


def _is_sound(tie: DecidedTie, pair: tuple[int | None, int | None]) -> bool:
    scores = {
        seed: score or 0
        for seed, score in zip(pair, (tie.upper_score, tie.lower_score), strict=True)
        if seed
    }
    if tie.decided_by == Way.BYE:
        return list(scores) == ([tie.winner] if tie.winner else [])
    if tie.decided_by == Way.WALKOVER:
        return tie.winner is None or tie.winner in scores
    if len(scores) < 2 or tie.winner is None or tie.winner not in scores:
        return False
    lead = 2 * scores[tie.winner] - sum(scores.values())
    if tie.decided_by == Way.SEED:
        return lead == 0 and tie.winner == min(scores)
    return (
        lead == 0 if tie.decided_by == Way.COUNTBACK else tie.decided_by == Way.POINTS and lead > 0
    )


def _decide_again(knockout: Competition, number: int) -> None:
    knockout.ties.filter(round__gte=number).delete()
    knockout.decides_on = knockout.days_of_round(number)[1]
    knockout.save()
    settling.settle_club(knockout.club_id)
