"""What is stored of a finished game or round. Finishing it and auditing it both ask here."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from api.sql import update
from golf.engine import Position
from golf.holes import day_at
from golf.models import Attempt, Game, Round


class Outcome(NamedTuple):
    score: int
    cleared: bool
    finished_at: datetime
    ranked_on: date | None

    def store(self, attempt: Attempt, *other_fields: str) -> None:
        attempt.score, attempt.cleared, attempt.finished_at, attempt.ranked_on = self
        update(attempt, *self._fields, *other_fields)


def of_game(game: Game, end: Position, finished_at: datetime) -> Outcome:
    """A shared hole counts on its own day, and a hole of a round only through the round."""
    ranks = game.mode_info.ranked and game.round_id is None and not game.unranked
    day = (game.date or _day_finished(game, finished_at)) if ranks else None
    return Outcome(game.mode_info.score(end), end.cleared, finished_at, day)


def of_round(round_: Round, holes: Sequence[Game], finished_at: datetime) -> Outcome:
    total, cleared = sum(game.score or 0 for game in holes), all(game.cleared for game in holes)
    return Outcome(total, cleared, finished_at, _day_finished(round_, finished_at))


def _day_finished(attempt: Attempt, finished_at: datetime) -> date:
    """A stored day stands, because the time zone setting may have changed since."""
    return attempt.ranked_on or day_at(finished_at)
