"""How a competition stands: its table, its rounds and its winners, worked out when asked for."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone

from competitions import bracket, cards, timetable
from competitions.bracket import Tie, Way
from competitions.cards import Card
from competitions.field import Competitor, field_of
from competitions.models import Competition, Status
from competitions.timetable import Times, Timetable
from leaderboards.clubs.stays import members_at, stays_in


class Standing(NamedTuple):
    rank: int
    player: Competitor
    score: int


class Round(NamedTuple):
    number: int
    first_day: date
    last_day: date
    times: Times
    ties: list[Tie]


class Results:
    def __init__(self, competition: Competition) -> None:
        self.competition = competition

    @property
    def last_day(self) -> date:
        return self.competition.days_of_round(1)[1]

    @cached_property
    def times(self) -> Times:
        days = self.competition.first_day, self.last_day
        return Timetable(*days).of(*days)

    @cached_property
    def field(self) -> list[Competitor]:
        final_at = self.times.final_at if self.competition.last_day else None
        return field_of(self.competition, final_at)

    @property
    def standings(self) -> list[Standing]:
        """Those who are still in, best first."""
        raise NotImplementedError

    @property
    def rounds(self) -> list[Round]:
        return []

    def cards_of(self, players: Sequence[Competitor]) -> dict[UUID, Card]:
        """From the first day, for as long as each has played in it."""
        raise NotImplementedError

    def standing_of(self, player_id: UUID) -> Standing | None:
        return next((row for row in self.standings if row.player.id == player_id), None)

    @property
    def winners(self) -> list[Standing]:
        """The leaders at the end. So a title passes on when its holder is taken out."""
        is_final = self.competition.status == Status.FINAL
        return [row for row in self.standings if is_final and row.rank == 1]


class League(Results):
    @cached_property
    def _cards(self) -> dict[UUID, Card]:
        return cards.league_cards(self.competition, self.field)

    @cached_property
    def standings(self) -> list[Standing]:
        best_days, rows = self.competition.best_days, []
        for player in filter(Competitor.is_in, self.field):
            merit = cards.merit(self._cards[player.id], best_days)
            rows.append((merit, player, merit[0]))
        return _ranked(rows)

    def cards_of(self, players: Sequence[Competitor]) -> dict[UUID, Card]:
        return self._cards

    @property
    def winners(self) -> list[Standing]:
        return [row for row in super().winners if row.score]


class Knockout(Results):
    @property
    def last_day(self) -> date:
        """Until the draw, it is what the entries so far would need."""
        knockout = self.competition
        if knockout.last_day:
            return knockout.last_day
        entrants = len(self.seeding) or knockout.top or 0
        return knockout.days_of_round(bracket.rounds_for(entrants))[1]

    @cached_property
    def seeding(self) -> list[Competitor]:
        """Who would be in the draw, best seed first. Later events do not change it."""
        knockout = self.competition
        begins_at = timetable.times_of(knockout.first_day).opens_at
        if knockout.league_id:
            return self._qualifiers(knockout.league_id, begins_at)
        entered = [player for player in self.field if player.is_in(begins_at)]
        return sorted(entered, key=lambda one: (one.handicap is None, one.handicap or 0))

    def _qualifiers(self, league_id: UUID, begins_at: datetime) -> list[Competitor]:
        """The league's leaders. One who has dropped out leaves their place to the next."""
        league = Competition.objects.with_status().filter(pk=league_id).first()
        if league is None or league.status != Status.FINAL:
            return []
        eligible = members_at(stays_in(league.club), begins_at)
        eligible -= {player.id for player in self.field if not player.is_in(begins_at)}
        leaders = [row.player for row in League(league).standings if row.player.id in eligible]
        return [one._replace(entered_at=begins_at) for one in leaders[: self.competition.top]]

    @cached_property
    def by_seed(self) -> dict[int, Competitor]:
        """A deleted player's seed is missing."""
        return {player.seed: player for player in self.field if player.seed}

    @cached_property
    def rounds(self) -> list[Round]:
        """The stored rounds as they were decided, and the others as they stand."""
        knockout = self.competition
        if knockout.seeds is None:
            return []
        numbers = range(1, bracket.rounds_for(knockout.seeds) + 1)
        days = [knockout.days_of_round(number) for number in numbers]
        times = Timetable(*(day for span in days for day in span))
        stored = {(tie.round, tie.position): tie for tie in knockout.ties.all()}
        rounds, ties = [], list[Tie]()
        for number, (first, last) in zip(numbers, days, strict=True):
            pairs = bracket.pairs(knockout.seeds, ties)
            decided = [tie for at in range(len(pairs)) if (tie := stored.get((number, at)))]
            if len(decided) == len(pairs):
                ties = [
                    Tie(seeds, (tie.upper_score, tie.lower_score), tie.winner, Way(tie.decided_by))
                    for seeds, tie in zip(pairs, decided, strict=True)
                ]
            else:
                ties = self._play(ties, first, last, times.of(first, last))
            rounds.append(Round(number, first, last, times.of(first, last), ties))
        return rounds

    def _play(self, before: list[Tie], first: date, last: date, times: Times) -> list[Tie]:
        now = self.competition.cancelled_at or timezone.now()
        scored = cards.read_cards(self.competition, first, last) if times.opens_at <= now else {}
        seeded = self.by_seed
        by_seed = {seed: scored[one.id] for seed, one in seeded.items() if one.id in scored}
        return bracket.play_round(
            self.competition.seeds or 0,
            before,
            card_of=lambda seed: by_seed.get(seed, cards.blank(first, last)),
            is_in=lambda seed: seed in seeded and seeded[seed].is_in(times.final_at),
            is_over=times.final_at <= now,
        )

    @cached_property
    def _reached(self) -> dict[int, int]:
        """The last round that each seed has a place in. The champion's is one past the final."""
        reached: dict[int, int] = {}
        for round_ in self.rounds:
            for tie in round_.ties:
                reached |= {seed: round_.number for seed in tie.seeds if seed}
                if tie.winner:
                    reached[tie.winner] = round_.number + 1
        return reached

    @cached_property
    def standings(self) -> list[Standing]:
        """Those who got as far as each other share a rank. Until the draw, it is the seeding."""
        if self.competition.seeds is None:
            return [Standing(seed, player, 0) for seed, player in enumerate(self.seeding, 1)]
        points: Counter[int | None] = Counter()
        for tie in (tie for round_ in self.rounds for tie in round_.ties):
            for seed, score in zip(tie.seeds, tie.scores, strict=True):
                points[seed] += score or 0
        still_in = [(seed, one) for seed, one in sorted(self.by_seed.items()) if one.is_in()]
        return _ranked((self._reached.get(seed, 0), one, points[seed]) for seed, one in still_in)

    def cards_of(self, players: Sequence[Competitor]) -> dict[UUID, Card]:
        knockout = self.competition
        if knockout.seeds is None:
            return {}
        last = min(self.last_day, timetable.today())
        scored = cards.read_cards(knockout, knockout.first_day, last, [one.id for one in players])
        return {
            one.id: scored.get(one.id, b"")[: self._reached.get(one.seed or 0, 0) * knockout.days]
            for one in players
        }


def results_of(competition: Competition) -> Results:
    return League(competition) if competition.is_league else Knockout(competition)


def _ranked(rows: Iterable[tuple[Any, Competitor, int]]) -> list[Standing]:
    """By the first of each row, greatest first. Equals share a rank and keep their order."""
    standings: list[Standing] = []
    rank, previous = 0, None
    for merit, player, score in sorted(rows, key=lambda row: row[0], reverse=True):
        if merit != previous:
            rank, previous = len(standings) + 1, merit
        standings.append(Standing(rank, player, score))
    return standings
