"""The answers whose shapes are in `serializers`. Serializers would cost ten times as much."""

from collections.abc import Sequence
from datetime import date
from typing import Any
from uuid import UUID

from accounts.models import Player
from competitions import cards, entering
from competitions.bracket import Tie
from competitions.cards import Card
from competitions.field import Competitor
from competitions.models import Competition
from competitions.results import Results, Round, Standing, results_of
from golf.calendar import DAY
from leaderboards.clubs import membership
from leaderboards.models import Suspicion

Shown = dict[str, Any]


def show_competition(competition: Competition, viewer: Player) -> Shown:
    results = results_of(competition)
    own = results.standing_of(viewer.pk)
    fed = competition.knockouts.filter(cancelled_at=None).order_by("created_at")
    qualifiers = {"competition": competition.league_id, "top": competition.top}
    return {
        "id": competition.pk,
        "club": {"id": competition.club_id, "name": competition.club.name},
        "name": competition.name,
        "format": competition.format,
        "note": competition.note,
        "status": competition.status,
        "first_day": competition.first_day,
        "last_day": results.last_day,
        **results.times._asdict(),
        "days": competition.days,
        "best_days": competition.best_days or competition.days,
        "qualifiers": qualifiers if competition.league_id else None,
        "knockouts": list(fed.values("id", "name", "top")) if competition.is_league else [],
        "takes_entries": entering.takes_entries(results) and not competition.league_id,
        "entrants": len(results.standings),
        "entered": own is not None,
        "me": own and {"rank": own.rank, "score": own.score},
        "winners": [name_of(row.player) for row in results.winners],
        "rounds": show_rounds(results, results.rounds),
    }


def show_rounds(results: Results, rounds: Sequence[Round]) -> list[Shown]:
    names = {one.seed: name_of(one) for one in results.field if one.seed and not one.banned}

    def show_tie(tie: Tie) -> Shown:
        return {
            "players": [names.get(seed or 0) for seed in tie.seeds],
            "seeds": tie.seeds,
            "scores": tie.scores,
            "winner": names.get(tie.winner or 0),
            "winning_seed": tie.winner,
            "decided_by": tie.decided_by,
        }

    return [
        {
            "number": round_.number,
            "first_day": round_.first_day,
            "last_day": round_.last_day,
            **round_.times._asdict(),
            "ties": [show_tie(tie) for tie in round_.ties],
        }
        for round_ in rounds
    ]


def show_standings(results: Results, rows: Sequence[Standing], viewer: Player) -> list[Shown]:
    competition, players = results.competition, [row.player for row in rows]
    scored, cases = results.cards_of(players), _open_cases(competition, players, viewer)
    days = days_of(results)
    return [
        {
            "rank": row.rank,
            "player": name_of(row.player),
            "score": row.score,
            "handicap": row.player.handicap,
            "by_day": _by_day(scored.get(row.player.id, b""), days, competition.best_days),
            "open_case": cases.get(row.player.id),
        }
        for row in rows
    ]


def name_of(player: Competitor) -> Shown:
    return {"id": player.id, "username": player.username}


def days_of(results: Results) -> list[date]:
    first = results.competition.first_day
    return [first + index * DAY for index in range((results.last_day - first).days + 1)]


def _by_day(card: Card, days: Sequence[date], best_days: int | None) -> list[Shown]:
    """Of equal days the earlier counts, as in a season."""
    points = cards.points_on(card)
    played = [index for index, earned in enumerate(points) if earned]
    counted = set(sorted(played, key=points.__getitem__, reverse=True)[:best_days])
    return [
        {
            "date": days[index],
            "score": cards.strokes_on(card, index),
            "points": points[index],
            "counted": index in counted,
        }
        for index in played
    ]


def _open_cases(
    competition: Competition, players: Sequence[Competitor], viewer: Player
) -> dict[UUID, Shown]:
    """Nobody learns of a case on themselves, which would tell a cheat when to ease off."""
    others = [player.id for player in players if player.id != viewer.pk]
    waiting = Suspicion.objects.filter(Suspicion.WAITING, player__in=others)
    cases = {
        case.pk: {"holes": case.holes, "first_day": case.first_day, "last_day": case.last_day}
        for case in waiting
    }
    return cases if cases and membership.may_organise(viewer, competition.club) else {}
