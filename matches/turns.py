"""The course of a match: dealing, turning the stock for everyone at once, and scoring.

Every function takes a locked match. It writes the hole and the games itself, and leaves the match
and its seats for `MatchState.save`.
"""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import datetime, timedelta

from api import arrivals
from api.sql import update
from golf import engine, outcomes
from golf.coaching import analysis_queue
from golf.engine import TURN
from golf.engine.deal import STOCK_SIZE
from golf.holes import Hole
from golf.models import Game
from golf.modes import MATCH
from matches import bots, lines, sql, uptime
from matches.models import MatchStatus, Seat
from matches.ratings import ledger
from matches.state import SETTLING, MatchState

MIN_PLAYERS = 2
BETWEEN_HOLES = timedelta(seconds=6)
#: A wait for a quick match outlasts its stream by this long, which is enough for a reload.
ABANDONED_AFTER = timedelta(seconds=15)


def advance(state: MatchState, now: datetime) -> None:
    """Do whatever the clock and the players' readiness call for."""
    match = state.match
    if match.is_open:
        _advance_lobby(state, now)
    elif match.next_hole_at:
        if not has_enough_players(state):
            _finish(state, now)
        elif match.next_hole_at <= now:
            _deal(state, now)
    elif match.turns_at and not state.awaits_bots:
        if not has_enough_players(state):
            _end_hole(state, now, cut_short=True)
        elif match.is_due(heard := arrivals.heard_until()) and match.turns_at + SETTLING <= heard:
            _end_clock(state, match.turns_at, now)
        while match.hole_is_live and _all_are_ready(state):
            _end_turn(state, now)


def has_enough_players(state: MatchState) -> bool:
    return len(state.remaining) >= MIN_PLAYERS and bool(state.people)


def start(state: MatchState, now: datetime) -> None:
    match = state.match
    match.status, match.started_at, match.expires_at = MatchStatus.PLAYING, now, None
    _deal(state, now)


def close(state: MatchState, status: MatchStatus, now: datetime) -> None:
    match = state.match
    match.status, match.finished_at = status, now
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
    totals = sorted(seat.total for seat in seats if not seat.left)
    return [1 + (len(totals) if seat.left else bisect_left(totals, seat.total)) for seat in seats]


def _advance_lobby(state: MatchState, now: datetime) -> None:
    match = state.match
    deadline = match.starts_at or match.expires_at
    # Judged by when this look was due, so that after an outage a stream has time to show itself.
    gone_at = match.watched_at and match.watched_at + ABANDONED_AFTER
    is_abandoned = gone_at and match.due_at and gone_at <= match.due_at <= now
    if is_abandoned:
        close(state, MatchStatus.CANCELLED, now)
    elif deadline and deadline <= now:
        if match.starts_at and has_enough_players(state):
            start(state, now)
        else:
            close(state, MatchStatus.CANCELLED, now)


def _end_clock(state: MatchState, deadline: datetime, now: datetime) -> None:
    if uptime.was_away_over(deadline, now):
        _start_clock(state, now)
        return
    for seat in state.in_the_hole:
        seat.missed += not seat.ready
    _end_turn(state, now)


def _start_clock(state: MatchState, now: datetime) -> None:
    """A hole's first card gets double."""
    seconds = state.match.seconds * (1 if state.hole.turned else 2)
    state.match.turns_at = now + timedelta(seconds=seconds)


def _all_are_ready(state: MatchState) -> bool:
    """Nobody waits for a player who is away, but with every person away the full clock runs."""
    playing = state.in_the_hole
    if playing and all(seat.is_away for seat in state.people):
        return False
    return all(seat.ready or seat.is_away for seat in playing)


def _deal(state: MatchState, now: datetime) -> None:
    match, deal = state.match, engine.Deal.shuffled()
    number = match.hole.number + 1 if match.hole else 1
    match.hole = Hole.objects.create(mode=MATCH.name, number=number, deal=deal, opens_at=now)
    match.next_hole_at = None
    _start_clock(state, now)
    match.deserted = all(seat.is_away for seat in state.people)

    for seat in state.seats:
        seat.game = None
    for seat in state.remaining:
        seat.ready = False
        seat.game = Game(
            player_id=seat.player_id,
            bot=seat.bot or None,
            mode=MATCH.name,
            rules=match.rules,
            hole=match.hole,
            deal=deal,
            number=number,
            started_at=now,
        )
    Game.objects.bulk_create(seat.game for seat in state.seats if seat.game)
    link = Seat.games.through
    link.objects.bulk_create(link(seat=seat, game=seat.game) for seat in state.seats if seat.game)
    for bot in {seat.bot for seat in state.bots} - bots.SLOW_BOTS:
        give_bots_line(state, bot, bots.line_of(bot, deal, match.rule_set), now)
    _show_positions(state)


def give_bots_line(state: MatchState, bot: str, line: str, now: datetime) -> None:
    """A bot plays its whole hole at once. Rivals learn of it card by card, as of anyone's."""
    for seat in state.bots:
        if seat.bot == bot and seat.game and not seat.ready:
            seat.game.moves, seat.ready = line, True
            finish_game(seat.game, now)


def _end_turn(state: MatchState, now: datetime) -> None:
    """Every saved line stands. The next card turns, unless the hole is over for every person."""
    hole = state.hole
    _finish_lines_that_are_over(state, now)
    games = [seat.game for seat in state.in_the_hole if seat.game]
    if games and hole.turned < STOCK_SIZE:
        sql.turn_card(games)
        for game in games:
            game.moves, game.version = game.moves + TURN, game.version + 1
        hole.turned += 1
        update(hole, "turned")
        state.note_news()
        _start_clock(state, now)
        if hole.turned == STOCK_SIZE:
            _finish_lines_that_are_over(state, now)
        if state.in_the_hole:
            for seat in state.people:
                seat.ready = seat.game is None or seat.game.finished_at is not None
            _show_positions(state)
            return
    _end_hole(state, now)


def _finish_lines_that_are_over(state: MatchState, now: datetime) -> None:
    for seat in state.in_the_hole:
        # While the stock lasts, only a clear ends a line, and that is known without a replay.
        game, is_last_card = seat.game, state.hole.turned == STOCK_SIZE
        if game and (is_last_card or not lines.cards_left(game.moves)) and game.position.is_over:
            finish_game(game, now)


def _show_positions(state: MatchState) -> None:
    """Rivals learn of a run only here, as the turn that it was played in ends."""
    for seat in state.remaining:
        if game := seat.game:
            shown = lines.as_of_card(game.moves, state.hole.turned)
            is_out = game.score is not None and shown == game.moves
            seat.standing = seat.total + (game.score or 0 if is_out else lines.cards_left(shown))


def _end_hole(state: MatchState, now: datetime, *, cut_short: bool = False) -> None:
    """Nobody's line is played out for them on a hole that is cut short, and it counts for none."""
    match, hole = state.match, state.hole
    for seat in state.seats:
        if seat.game and not cut_short:
            if not seat.game.finished_at:
                finish_game(seat.game, now)
            seat.total += seat.game.score or 0
        seat.standing, seat.ready = seat.total, seat.ready or seat.game is not None
    hole.revealed_at, hole.cut_short, match.turns_at = now, cut_short, None
    update(hole, "revealed_at", "cut_short")
    if not cut_short:
        analysis_queue.add_finished(seat.game for seat in state.seats if seat.game and not seat.bot)

    if match.deserted and has_enough_players(state):
        close(state, MatchStatus.CANCELLED, now)
    elif hole.number == match.holes or not has_enough_players(state):
        _finish(state, now)
    else:
        match.next_hole_at = now + BETWEEN_HOLES


def _finish(state: MatchState, now: datetime) -> None:
    close(state, MatchStatus.FINISHED, now)
    for seat, place in zip(state.seats, places(state.seats), strict=True):
        seat.place = place
    if state.match.rated:
        ledger.record(state.match, state.seats)
