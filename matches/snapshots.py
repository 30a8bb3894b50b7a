"""A match as each viewer may see it: `MatchSerializer`'s shape, built by hand for speed."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from heapq import nsmallest
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.utils import timezone

from accounts.models import Player
from golf import sealing
from golf.engine import InvalidDeal
from golf.models import Game
from golf.modes import MATCH, MatchOptions
from golf.serializers import show_game
from leaderboards.models import Membership
from matches import lines
from matches.models import Admission, Match, MatchStatus, RatingChange
from matches.quick import BOT_OFFER_AFTER
from matches.reading import (
    SHOWN_SEATS,
    MovedOn,
    Scorecard,
    cards_to_show,
    page_of_cards,
    read,
    read_many,
)
from matches.state import put_on_hole

Viewer = UUID | None
Shown = dict[str, Any]
Views = Sequence[tuple[Match, Collection[Viewer]]]


def snapshots(views: Views) -> list[tuple[Match, dict[Viewer, Shown]]]:
    """Each match, as of its snapshots, and the snapshot of each viewer who may see it."""
    try:
        cards = cards_to_show(views)
    except MovedOn:
        later = read_many([match.pk for match, _ in views])
        return snapshots([(later[match.pk], viewers) for match, viewers in views])
    clubs, changes = _clubs_of_viewers(views), rating_changes([match for match, _ in views])
    admissions, shown = _admissions_of_viewers(views), []
    for match, viewers in views:
        scene = Scene(match, cards[match.pk], changes, admissions)
        seen = {one: scene.for_viewer(one, clubs.get((match.club_id, one))) for one in viewers}
        shown.append((match, {viewer: each for viewer, each in seen.items() if each}))
    return shown


def snapshot_for(match: Match, viewer: Viewer) -> Shown | None:
    [(_, shown)] = snapshots([(match, [viewer])])
    return shown.get(viewer)


def page_of_players(
    match: Match, viewer: Viewer, after: Sequence[int] | None, limit: int
) -> list[tuple[Scorecard, Shown]]:
    """For a viewer who may see the match."""
    try:
        cards = page_of_cards(match, after, limit)
    except MovedOn:
        return page_of_players(read(match.pk), viewer, after, limit)
    is_player = viewer is not None and match.seats.filter(player=viewer).exists()
    scene = Scene(match, cards, rating_changes([match]), {})
    return [(card, scene.row(card, to_a_player=is_player)) for card in cards]


def without_invite_code(snapshot: Shown) -> Shown:
    return snapshot | {"invite_code": None}


def invitation(match: Match) -> Shown:
    """What the holder of an invite code may know before joining."""
    return {
        "id": match.pk,
        "name": match.name or None,
        "status": match.status,
        "reserved": match.reserved,
        "rules": match.rules,
        "holes": match.holes,
        "seconds": match.seconds,
        "starts_at": match.starts_at,
        "host": match.host and {"id": str(match.host.pk), "username": match.host.username},
        "players": match.seats.filter(left=False).count(),
    }


def rating_changes(matches: Sequence[Match]) -> dict[int, int]:
    """By seat."""
    if rated := [match for match in matches if match.rated and match.finished_at]:
        return {row.seat_id: row.change for row in RatingChange.objects.filter(match__in=rated)}
    return {}


class Scene:
    """One version of a match. What its viewers share is built once."""

    def __init__(
        self,
        match: Match,
        cards: list[Scorecard],
        changes: Mapping[int, int],
        admissions: Mapping[tuple[UUID, Viewer], bool],
    ) -> None:
        self.match, self.cards, self.changes = match, cards, changes
        self.admissions = admissions
        self.seated = {card.player_id: card for card in cards if card.player_id}

    def for_viewer(self, viewer: Viewer, club: Shown | None) -> Shown | None:
        match, own = self.match, self.seated.get(viewer) if viewer else None
        if not (own or club or match.status == MatchStatus.FINISHED):
            return None
        rows = self._rows_for_players if own else self._rows_for_watchers
        if own and own.id not in self._leaders:
            rows = [*rows[: SHOWN_SEATS - 1], self.row(own, to_a_player=True)]
        has_room = match.is_open and match.size < MatchOptions.max_players
        is_admitted = self.admissions.get((match.pk, viewer), not match.reserved)
        return self._common | {
            "name": match.name if match.name and (own or club) else None,
            "may_join": has_room and is_admitted and not own,
            "invite_code": match.invite_code if own or club else None,
            "club": club,
            "game": self._game(own) if own else None,
            "players": rows,
        }

    def row(self, card: Scorecard, *, to_a_player: bool) -> Shown:
        match, scores = self.match, card.scores(self.match)
        last = card.games[-1] if card.games else None
        is_on_the_hole = last is not None and last.hole_id == match.hole_id
        line = last.moves if last else ""
        done = match.hole is not None
        if last and is_on_the_hole and match.hole and match.hole_is_live:
            line = lines.as_of_card(line, match.hole.turned)
            done = last.finished_at is not None and line == last.moves
        row = {
            "player": card.player_id and {"id": str(card.player_id), "username": card.username},
            "bot": card.bot or None,
            "ready": card.ready,
            "away": card.away,
            "left": card.left,
            "done": done or card.left,
            "cards_left": max(0, scores[-1]) if card.kept_scores else lines.cards_left(line),
            "scores": scores,
            "total": sum(scores),
            "place": card.place,
            "games": [game.id for game in card.scored(match)],
            "rating": card.rating,
            "rating_change": self.changes.get(card.id),
        }
        with_moves = match.hole is not None and not (to_a_player and match.hole_is_live)
        return row | {"moves": line if is_on_the_hole else None} if with_moves else row

    @cached_property
    def _leaders(self) -> dict[int, Scorecard]:
        """By seat. A small match has everyone, in seating order."""
        cards = self.cards
        if max(self.match.size, len(cards)) > SHOWN_SEATS:
            cards = nsmallest(SHOWN_SEATS, cards, key=attrgetter("rank_order"))
        return {card.id: card for card in cards}

    @cached_property
    def _rows_for_players(self) -> list[Shown]:
        return [self.row(card, to_a_player=True) for card in self._leaders.values()]

    @cached_property
    def _rows_for_watchers(self) -> list[Shown]:
        return [self.row(card, to_a_player=False) for card in self._leaders.values()]

    @cached_property
    def _common(self) -> Shown:
        match, hole = self.match, self.match.hole
        is_waiting = match.is_quick and match.is_open
        return {
            "id": match.pk,
            "status": match.status,
            "reserved": match.reserved,
            "version": match.version,
            "rules": match.rules,
            "holes": match.holes,
            "seconds": match.seconds,
            "rated": match.rated,
            "quick": match.is_quick,
            "voided": match.voided,
            "host": match.host_id,
            "created_at": match.created_at,
            "starts_at": match.starts_at,
            "expires_at": match.expires_at,
            "bot_offer_at": match.created_at + BOT_OFFER_AFTER if is_waiting else None,
            "finished_at": match.finished_at,
            "hole": hole.number if hole else 0,
            "turned": hole.turned if hole else 0,
            "deal": self._deal,
            "turns_at": match.turns_at,
            "next_hole_at": match.next_hole_at,
            "now": timezone.now(),
            "rematch": match.rematch_id,
            "field": {"players": match.size, "waiting": match.waiting if match.turns_at else 0},
        }

    @cached_property
    def _deal(self) -> Shown | None:
        if (hole := self.match.hole) is None:
            return None
        try:
            stock = sealing.shown_stock(None, hole)
        except InvalidDeal:
            return None
        return {"columns": hole.deal.columns, "waste": hole.deal.waste, "stock": stock}

    def _game(self, card: Scorecard) -> Shown | None:
        """None for a damaged game, whether or not the audit has found it yet."""
        match, hole = self.match, self.match.hole
        if not (hole and self._deal and card.games and card.games[-1].hole_id == hole.pk):
            return None
        game = Game(
            **card.games[-1]._asdict(),
            player=Player(id=card.player_id, username=card.username or ""),
            mode=MATCH.name,
            rules=match.rules,
            number=hole.number,
        )
        put_on_hole(game, hole)
        return show_game(game) if not game.damaged and game.replays else None


def _clubs_of_viewers(views: Views) -> dict[tuple[UUID | None, Viewer], Shown]:
    """A match's club, for each viewer who is a member of it."""
    club_ids = {match.club_id for match, _ in views if match.club_id}
    if not club_ids:
        return {}
    asking = {one for match, viewers in views if match.club_id for one in viewers if one}
    members = Membership.objects.filter(club__in=club_ids, player__in=asking)
    return {
        (club_id, player): {"id": club_id, "name": name}
        for club_id, player, name in members.values_list("club", "player", "club__name")
    }


def _admissions_of_viewers(views: Views) -> dict[tuple[UUID, Viewer], bool]:
    """Only a club's members can see an open match without being in it."""
    joinable = [(match.pk, viewers) for match, viewers in views if match.is_open and match.club_id]
    if not joinable:
        return {}
    rows = Admission.objects.filter(
        match__in=[match_id for match_id, _ in joinable],
        player__in={one for _, viewers in joinable for one in viewers if one},
    ).values_list("match", "player", "admitted")
    return {(match_id, player): admitted for match_id, player, admitted in rows}
