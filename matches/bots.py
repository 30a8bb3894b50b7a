"""Bots. Each chooses from a `View`, which has the table and not the order of the stock."""

from collections.abc import Mapping
from uuid import UUID

from accounts.models import Player
from golf import engine
from golf.coaching.solving import offload
from golf.engine import players
from golf.models import Game
from golf.modes import MATCH
from matches.models import BotGame


def follow_hints(view: engine.View) -> str:
    """A run at a time, so that people's own hints get their turns at the solver in between."""
    if len(view.legal_moves) == 1:
        return view.legal_moves
    return offload(players.follow_hints, view)


BOTS: Mapping[str, players.Player] = {
    "novice": players.first,
    "regular": players.longest,
    "pro": follow_hints,
}
#: These use the solver, so their lines are worked out in the background, outside any transaction.
SLOW_BOTS = {"pro"}


def line_of(bot: str, deal: engine.Deal, rules: engine.RuleSet) -> str:
    return players.line_of(deal, rules, BOTS[bot])


def line_until(line: str, turned: int) -> str:
    """The part of a whole line that has been played when this many cards have just turned."""
    runs = line.split(engine.TURN)
    return line if turned >= len(runs) else "".join(run + engine.TURN for run in runs[:turned])


def find_game(game_id: UUID) -> Game | None:
    """A bot's hole as an unsaved game, so that clients can replay it as they do a person's."""
    stored = BotGame.objects.select_related("seat__match").filter(pk=game_id).first()
    if stored is None:
        return None
    position = engine.replay(stored.deal, stored.seat.match.rule_set, stored.moves)
    return Game(
        id=stored.pk,
        player=Player(id=UUID(int=0), username=f"{stored.seat.bot.title()} (bot)"),
        mode=MATCH.name,
        rules=stored.seat.match.rules,
        hole=stored.hole,
        deal=stored.deal,
        moves=stored.moves,
        score=position.strokes,
        cleared=position.cleared,
        started_at=stored.finished_at,
        finished_at=stored.finished_at,
    )
