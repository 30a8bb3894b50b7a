"""A match as each viewer may see it: `MatchSerializer`'s shape, built by hand for speed."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.utils import timezone

from golf import sealing, seals
from golf.engine import RULE_SETS, Deal, IllegalMove, UnreadableMove
from golf.models import Game
from golf.modes import MATCH
from golf.serializers import show_game
from leaderboards.models import Membership
from matches.models import MatchStatus, RatingChange, Seat
from matches.quick import BOT_OFFER_AFTER
from matches.state import MatchState, fields_of

Viewer = UUID | None
Shown = dict[str, Any]


def snapshots(views: Sequence[tuple[MatchState, Collection[Viewer]]]) -> list[dict[Viewer, Shown]]:
    """For each match, the snapshot of each of its viewers who may see it.

    However many there are, that takes at most three queries, and none for most live holes.
    """
    states = [state for state, _ in views]
    clubs: dict[tuple[UUID | None, Viewer], Shown] = {}
    if club_ids := {state.match.club_id for state in states if state.match.club_id}:
        asking = {one for state, viewers in views if state.match.club_id for one in viewers if one}
        members = Membership.objects.filter(club__in=club_ids, player__in=asking)
        for club_id, player, name in members.values_list("club", "player", "club__name"):
            clubs[club_id, player] = {"id": club_id, "name": name}
    changes: dict[int, int] = {}
    if rated := [state.match for state in states if state.match.rated and state.match.finished_at]:
        changes = {row.seat_id: row.change for row in RatingChange.objects.filter(match__in=rated)}
    ended = (seat for state in states if not state.match.hole_is_live for seat in state.seats)
    opened = _opened_deals(seat.game for seat in ended if seat.game)

    shown = []
    for state, viewers in views:
        match, common = state.match, _common_part(state, changes)
        seats = {seat.player_id: seat for seat in state.seats if seat.player_id}
        by_viewer = {}
        for viewer in viewers:
            seat, club = seats.get(viewer) if viewer else None, clubs.get((match.club_id, viewer))
            if seat or club or match.status == MatchStatus.FINISHED:
                by_viewer[viewer] = common | {
                    "invite_code": match.invite_code if seat or club else None,
                    "club": club,
                    "game": _show(seat.game, opened) if seat and seat.game else None,
                }
        shown.append(by_viewer)
    return shown


def snapshot_for(state: MatchState, viewer: Viewer) -> Shown | None:
    return snapshots([(state, [viewer])])[0].get(viewer)


def show_games(games: Sequence[Game]) -> list[Shown]:
    """Games of matches, in one query. Damaged ones are left out."""
    opened = _opened_deals(games)
    return [shown for game in games if (shown := _show(game, opened))]


def invitation(state: MatchState) -> Shown:
    """What the holder of an invite code may know before joining."""
    match, host = state.match, state.host
    return {
        "id": match.pk,
        "status": match.status,
        "rules": match.rules,
        "holes": match.holes,
        "seconds": match.seconds,
        "starts_at": match.starts_at,
        "host": host and _name(host),
        "players": len(state.remaining),
    }


def _common_part(state: MatchState, rating_changes: dict[int, int]) -> Shown:
    match, host = state.match, state.host
    is_waiting = match.is_quick and match.status == MatchStatus.OPEN
    return {
        "id": match.pk,
        "status": match.status,
        "version": match.version,
        "rules": match.rules,
        "holes": match.holes,
        "seconds": match.seconds,
        "rated": match.rated,
        "quick": match.is_quick,
        "voided": match.voided,
        "host": host and host.player_id,
        "created_at": match.created_at,
        "starts_at": match.starts_at,
        "expires_at": match.expires_at,
        "bot_offer_at": match.created_at + BOT_OFFER_AFTER if is_waiting else None,
        "finished_at": match.finished_at,
        "hole": match.hole,
        "turned": match.turned,
        "turns_at": match.turns_at,
        "next_hole_at": match.next_hole_at,
        "now": timezone.now(),
        "rematch": match.rematch_id,
        "players": [
            {
                "player": _name(seat),
                "bot": seat.bot or None,
                "ready": seat.ready,
                "away": seat.away,
                "left": seat.left,
                "done": seat.done,
                "cards_left": seat.cards_left,
                "scores": seat.scores,
                "total": seat.total,
                "place": seat.place,
                "games": seat.game_ids,
                "rating": seat.rating,
                "rating_change": rating_changes.get(seat.pk),
            }
            for seat in state.seats
        ],
    }


def _name(seat: Seat) -> Shown | None:
    return {"id": str(seat.player.pk), "username": seat.player.username} if seat.player else None


def _opened_deals(games: Iterable[Game]) -> set[Deal]:
    """What `sealing.holds_secret` asks, for many at once. A deal with no seal is not opened."""
    deals = {game.deal for game in games}
    if not deals:
        return set()
    names = {deal: seals.seal_name(MATCH.name, None, deal) for deal in deals}
    rows = seals.Seal.objects.filter(name__in=names.values(), opened_at__isnull=False)
    opened = set(rows.values_list("name", flat=True))
    return {deal for deal in deals if names[deal] in opened}


def _show(game: Game, opened: set[Deal]) -> Shown | None:
    """None for a damaged game, whether or not the audit has found it yet."""
    if game.damaged or game.rules not in RULE_SETS:
        return None
    contents = game.player.username, *fields_of(game).values()
    try:
        return _show_game(game, game.deal in opened, contents)
    except (IllegalMove, UnreadableMove):
        return None


@lru_cache(maxsize=1024)
def _show_game(game: Game, is_opened: bool, contents: tuple[object, ...]) -> Shown:
    """Remembered by its contents, since each ready sends a whole crowd their unchanged games."""
    return show_game(game, game.deal.stock if is_opened else sealing.masked_stock(game))
