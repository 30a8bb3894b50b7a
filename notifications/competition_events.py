"""What a club is told of its competitions."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from competitions.bracket import Tie, Way
from competitions.models import Competition
from competitions.results import Results, results_of
from competitions.showing import name_of, show_rounds
from leaderboards.models import Club
from notifications.events import MOST_RESULTS, Event
from notifications.wording import MOST_RESULTS_IN_CHAT, and_more, day_name, placings, points

STARTED = {
    "league": gettext_lazy(
        "“{name}” has begun in {club}, with {entrants}. Every Medal until {last_day} counts."
    ),
    "best_days": gettext_lazy(
        "“{name}” has begun in {club}, with {entrants}. "
        "Your best {best_days} Medals until {last_day} count."
    ),
    "knockout": gettext_lazy(
        "“{name}” has begun in {club}, with {entrants}. The first ties end on {last_day}:"
    ),
}
TIES = {
    None: gettext_lazy("{one} plays {other}"),
    Way.POINTS: gettext_lazy("{one} beat {other}, {high} to {low}"),
    Way.COUNTBACK: gettext_lazy("{one} beat {other} on countback, {high} all"),
    Way.SEED: gettext_lazy("{one} beat {other} as the better seed, {high} all"),
    Way.WALKOVER: gettext_lazy("{one} has a walkover against {other}"),
}


def started(competition: Competition, club: Club) -> Event:
    results = results_of(competition)
    first, entrants = results.rounds[:1], len(results.standings)
    line = STARTED["best_days" if competition.best_days else competition.format].format(
        name=competition.name,
        club=club,
        entrants=ngettext("{n} entrant", "{n} entrants", entrants).format(n=entrants),
        best_days=competition.best_days,
        last_day=day_name(competition.days_of_round(1)[1]),
    )
    draw = [Tie(tie.seeds, (0, 0)) for round_ in first for tie in round_.ties]
    data = {"round": next(iter(show_rounds(results, first)), None)}
    return _event("started", results, data, [line, *_ties(results, draw)])


def round_decided(competition: Competition, number: int, club: Club) -> Event:
    """A chat hears of the last round with the winner."""
    results = results_of(competition)
    round_ = results.rounds[number - 1]
    heading = _("Round {number} of “{competition}” in {club} is decided:").format(
        number=number, competition=competition, club=club
    )
    lines = [] if number == len(results.rounds) else [heading, *_ties(results, round_.ties)]
    return _event("round", results, {"round": show_rounds(results, [round_])[0]}, lines)


def final(competition: Competition, club: Club) -> Event:
    results = results_of(competition)
    rows, winners = results.standings[:MOST_RESULTS], results.winners[:MOST_RESULTS]
    data = {
        "winners": [name_of(row.player) for row in winners],
        "results": [
            {"rank": row.rank, "player": name_of(row.player), "score": row.score} for row in rows
        ],
    }
    if competition.is_league:
        places = [(row.rank, row.player.username, points(row.score)) for row in rows]
        lines = placings(places, len(results.standings))
    else:
        lines = [_("{name} is the champion.").format(name=row.player.username) for row in winners]
        lines += _ties(results, results.rounds[-1].ties)
    heading = _("“{name}” in {club} is final:").format(name=competition, club=club)
    return _event("final", results, data, [heading, *lines] if winners else [])


def _event(kind: str, results: Results, data: dict[str, Any], lines: list[str]) -> Event:
    competition = results.competition
    described = {
        "id": competition.pk,
        "name": competition.name,
        "format": competition.format,
        "first_day": competition.first_day,
        "last_day": results.last_day,
        "entrants": len(results.standings),
    }
    path = f"/#/competitions/{competition.pk}"
    return Event(f"competition.{kind}", path, {"competition": described, **data}, lines)


def _ties(results: Results, ties: list[Tie]) -> list[str]:
    """Byes are no news, and nor is a tie that both players left."""
    names = {player.seed: player.username for player in results.field if not player.banned}
    lines = []
    for tie in ties:
        if None in tie.seeds or (tie.decided_by and not tie.winner):
            continue
        one, other = sorted(tie.seeds, key=lambda seed: seed != tie.winner)
        low, high = sorted(score or 0 for score in tie.scores)
        players = {
            "one": names.get(one, _("A former player")),
            "other": names.get(other, _("a former player")),
        }
        lines.append(TIES[tie.decided_by].format(**players, high=high, low=low))
    others = len(lines) - MOST_RESULTS_IN_CHAT
    return [*lines[:MOST_RESULTS_IN_CHAT], and_more(others)] if others > 0 else lines
