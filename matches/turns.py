"""The course of a match: dealing, turning the stock for everyone at once, and scoring.

Every function takes a locked match. It writes the games itself, and leaves the match and its seats
for `MatchState.save`.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import F, Value
from django.db.models.functions import Concat

from golf import engine, outcomes, seals
from golf.coaching import analysis_queue
from golf.engine import TURN
from golf.engine.deal import COLUMN_CARDS, STOCK_SIZE
from golf.models import Game
from golf.modes import MATCH
from matches import bots
from matches.models import BotGame, MatchStatus, Seat
from matches.ratings import ledger
from matches.state import MatchState

MIN_PLAYERS = 2
BETWEEN_HOLES = timedelta(seconds=6)
#: A wait for a quick match outlasts its stream by this long, which is enough for a reload.
ABANDONED_AFTER = timedelta(seconds=15)


def advance(state: MatchState, now: datetime) -> None:
    """Do whatever the clock and the players' readiness call for."""
    match = state.match
    if match.status == MatchStatus.OPEN:
        _advance_lobby(state, now)
    elif match.next_hole_at:
        if _is_conceded(state):
            _finish(state, now)
        elif match.next_hole_at <= now:
            _deal(state, now)
    elif match.turns_at and not state.awaits_bots:
        if _is_conceded(state):
            _end_hole(state, now)
        elif match.turns_at <= now:
            # The next clock starts now, so an outage of any length costs only this one.
            for seat in _in_the_hole(state):
                seat.missed += not seat.ready
            _end_turn(state, now)
        while match.hole_is_live and _all_are_ready(state):
            _end_turn(state, now)


def start(state: MatchState, now: datetime) -> None:
    match = state.match
    match.status, match.started_at, match.expires_at = MatchStatus.PLAYING, now, None
    _deal(state, now)


def close(state: MatchState, status: MatchStatus, now: datetime) -> None:
    match = state.match
    match.status, match.finished_at, match.deal_code = status, now, ""
    match.next_hole_at, match.expires_at, match.address_digest = None, None, ""


def finish_game(game: Game, now: datetime) -> None:
    """Score a game. If its line stops short, the leftmost cards are played to the end."""
    position = game.position
    while legal := position.legal_moves:
        position, game.moves = position.play(legal[0]), game.moves + legal[0]
    game.version += 1
    outcomes.of_game(game, position, now).store(game, "moves", "version")


def places(seats: Sequence[Seat]) -> list[int]:
    """The lowest total wins, equal totals share a place, and leavers share the last."""
    totals = [seat.total for seat in seats if not seat.left]
    return [1 + sum(seat.left or total < seat.total for total in totals) for seat in seats]


def _advance_lobby(state: MatchState, now: datetime) -> None:
    match = state.match
    deadline = match.starts_at or match.expires_at
    # Judged by when this look was due, so that after an outage a stream has time to show itself.
    gone_at = match.watched_at and match.watched_at + ABANDONED_AFTER
    is_abandoned = gone_at and match.due_at and gone_at <= match.due_at <= now
    if not state.people or is_abandoned:
        close(state, MatchStatus.CANCELLED, now)
    elif deadline and deadline <= now:
        if match.starts_at and len(state.seats) >= MIN_PLAYERS:
            start(state, now)
        else:
            close(state, MatchStatus.CANCELLED, now)


def _is_conceded(state: MatchState) -> bool:
    return len(state.remaining) < MIN_PLAYERS or not state.people


def _in_the_hole(state: MatchState) -> list[Seat]:
    return [seat for seat in state.people if seat.game and not seat.game.finished_at]


def _all_are_ready(state: MatchState) -> bool:
    """Nobody waits for a player who is away, but with every person away the full clock runs."""
    playing = _in_the_hole(state)
    if playing and all(seat.is_away for seat in state.people):
        return False
    return all(seat.ready or seat.is_away for seat in playing)


def _deal(state: MatchState, now: datetime) -> None:
    match, deal = state.match, engine.Deal.shuffled()
    seals.seal(seals.seal_name(MATCH.name, None, deal), deal)
    match.hole, match.deal_code, match.turned = match.hole + 1, deal.code, 0
    match.turns_at, match.next_hole_at = now + timedelta(seconds=2 * match.seconds), None
    match.deserted = all(seat.is_away for seat in state.people)

    quick_bots = {seat.bot for seat in state.bots} - bots.SLOW_BOTS
    lines = {bot: bots.line_of(bot, deal, match.rule_set) for bot in quick_bots}
    for seat in state.seats:
        seat.game, seat.bot_line = None, lines.get(seat.bot, "")
    for seat in state.remaining:
        seat.ready, seat.done, seat.cards_left = bool(seat.bot_line), False, COLUMN_CARDS
    for seat in state.people:
        seat.game = Game(
            player=seat.player,
            mode=MATCH.name,
            rules=match.rules,
            deal=deal,
            hole=match.hole,
            started_at=now,
        )
    Game.objects.bulk_create(seat.game for seat in state.people if seat.game)


def _end_turn(state: MatchState, now: datetime) -> None:
    """Every saved line stands. The next card turns, unless the hole is over for every person."""
    match = state.match
    _finish_lines_that_are_over(state, now)
    games = [seat.game for seat in _in_the_hole(state) if seat.game]
    if games and match.turned < STOCK_SIZE:
        turning = Game.objects.filter(pk__in=[game.pk for game in games])
        turning.update(moves=Concat("moves", Value(TURN)), version=F("version") + 1)
        for game in games:
            game.moves, game.version = game.moves + TURN, game.version + 1
        match.turned += 1
        match.turns_at = now + timedelta(seconds=match.seconds)
        if match.turned == STOCK_SIZE:
            _finish_lines_that_are_over(state, now)
        if _in_the_hole(state):
            _show_positions(state)
            return
    _end_hole(state, now)


def _finish_lines_that_are_over(state: MatchState, now: datetime) -> None:
    for seat in _in_the_hole(state):
        if seat.game and seat.game.position.is_over:
            finish_game(seat.game, now)


def _show_positions(state: MatchState) -> None:
    """Rivals learn of a run only here, as the turn that it was played in ends."""
    match, deal = state.match, state.match.deal
    assert deal is not None
    for seat in state.remaining:
        line = seat.game.moves if seat.game else bots.line_until(seat.bot_line, match.turned)
        position = engine.replay(deal, match.rule_set, line)
        seat.cards_left, seat.done = position.cards_left, position.is_over
        seat.ready = seat.done or bool(seat.bot)


def _end_hole(state: MatchState, now: datetime) -> None:
    match, deal = state.match, state.match.deal
    assert deal is not None
    bot_games = []
    for seat in state.seats:
        played: Game | BotGame
        if seat.bot:
            played = BotGame(
                seat=seat, hole=match.hole, deal=deal, moves=seat.bot_line, finished_at=now
            )
            bot_games.append(played)
        elif seat.game:
            played = seat.game
            if not played.finished_at:
                finish_game(played, now)
        else:
            continue
        position = engine.replay(deal, match.rule_set, played.moves)
        seat.scores = [*seat.scores, position.strokes]
        seat.game_ids = [*seat.game_ids, str(played.pk)]
        seat.cards_left, seat.ready, seat.done = position.cards_left, True, True
    BotGame.objects.bulk_create(bot_games)
    seals.open_seal(seals.seal_name(MATCH.name, None, deal))
    analysis_queue.add_finished(seat.game for seat in state.seats if seat.game)

    match.turns_at = None
    if match.deserted and not _is_conceded(state):
        close(state, MatchStatus.CANCELLED, now)
    elif match.hole == match.holes or _is_conceded(state):
        _finish(state, now)
    else:
        match.next_hole_at = now + BETWEEN_HOLES


def _finish(state: MatchState, now: datetime) -> None:
    close(state, MatchStatus.FINISHED, now)
    for seat, place in zip(state.seats, places(state.seats), strict=True):
        seat.place = place
    if state.match.rated:
        ledger.record(state.match, state.seats)
