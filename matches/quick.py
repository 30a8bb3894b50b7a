"""Quick match: pairing full accounts of near rating, less near the longer they have waited."""

from collections.abc import Collection
from datetime import datetime, timedelta
from itertools import pairwise
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import PermissionDenied

from accounts import players
from accounts.models import Player
from golf.engine import STANDARD
from matches import lobby, turns
from matches.changing import changing
from matches.errors import Conflict
from matches.models import Lock, Match, MatchStatus, Seat
from matches.ratings.board import rating_of
from matches.state import MatchState

# Not translated: it names a lock.
QUEUE = "quick match"
HOLES, SECONDS = 3, 20
FIRST_GAP, GAP_PER_SECOND = 150, 20
BOT_OFFER_AFTER = timedelta(seconds=20)
#: How long a wait lasts. Asking again renews it.
PATIENCE = timedelta(minutes=2)
#: An open stream looks at a waiting match every two seconds. After this long, it has been closed.
GONE_AFTER = timedelta(seconds=4)

_IN_PLAY = Seat.objects.filter(
    left=False, match__finished_at=None, match__status=MatchStatus.PLAYING
)


@transaction.atomic
def find_match(player: Player, address: str) -> tuple[MatchState, bool]:
    """The player's one rated match, and whether it has just been opened."""
    player = players.lock_active(player)
    if player.guest:
        raise PermissionDenied(
            _("Quick match is rated, so it needs a full account. Set a password.")
        )
    Lock.take(QUEUE)
    now = timezone.now()
    if own := player.seats.filter(match__rated=True, match__finished_at=None).first():
        pair_waiting()  # Asking again puts off the next look, which would have done this.
        with changing(own.match_id) as state:
            if state.match.is_open:
                state.match.expires_at = now + PATIENCE
                state.match.watched_at = state.match.watched_at and now
        if not state.match.finished_at:
            return state, False

    if _IN_PLAY.filter(player=player).exists():
        raise Conflict(_("You are playing in another match. Finish or concede that one first."))
    seat = Seat(player=player, rating=rating_of(player))
    lobby.check_player_limit(player)
    for rival in sorted(_waiting(), key=lambda rival: _gap(rival, seat)):
        if _gap(rival, seat) <= _widest_gap(rival, now):
            with changing(rival.match_id) as state:
                if state.match.is_open:
                    state.add_seats(seat)
                    turns.start(state, now)
                    return state, False
    settings = {"rules": STANDARD.name, "holes": HOLES, "seconds": SECONDS, "rated": True}
    return lobby.open_match(player, [seat], address, expires_at=now + PATIENCE, **settings), True


@transaction.atomic
def end_search(player: Player) -> None:
    """Unlike leaving, this cannot concede a match whose rival has just arrived."""
    Lock.take(QUEUE)
    if own := player.seats.filter(match__rated=True, match__finished_at=None).first():
        with changing(own.match_id) as state:
            if state.match.status == MatchStatus.PLAYING:
                raise Conflict(_("A rival has just been found, and your match has started."))
            if state.match.is_open:
                turns.close(state, MatchStatus.CANCELLED, timezone.now())


def pair_waiting() -> None:
    """Pair those who were too far apart when they came, and have now waited long enough."""
    while _nearest_pair():  # Nearly always there is none, and then no lock is taken.
        with transaction.atomic():
            Lock.take(QUEUE)
            if pair := _nearest_pair():
                _merge(*pair)


def note_watching(match: Match, viewers: Collection[UUID]) -> None:
    """Someone who has waited by stream is paired only while they go on looking.

    Otherwise closing the page would give a rival an empty seat, and its player a loss.
    """
    if match.is_quick and match.is_open:
        own = Match.objects.filter(pk=match.pk, seats__player__in=viewers)
        own.update(watched_at=timezone.now())


def _waiting() -> list[Seat]:
    seats, now = Seat.objects.select_related("match").order_by("rating"), timezone.now()
    return list(
        seats.filter(
            Q(match__watched_at=None) | Q(match__watched_at__gt=now - GONE_AFTER),
            ~Exists(_IN_PLAY.filter(player=OuterRef("player"))),  # Their tee time may have come.
            match__finished_at=None,
            match__status=MatchStatus.OPEN,
            match__rated=True,
            match__expires_at__gt=now,
        )
    )


def _gap(one: Seat, other: Seat) -> int:
    return abs((one.rating or 0) - (other.rating or 0))


def _widest_gap(seat: Seat, now: datetime) -> float:
    return FIRST_GAP + GAP_PER_SECOND * max(0, (now - seat.match.created_at).total_seconds())


def _nearest_pair() -> tuple[UUID, UUID] | None:
    now = timezone.now()
    for one, other in sorted(pairwise(_waiting()), key=lambda pair: _gap(*pair)):
        if _gap(one, other) <= max(_widest_gap(one, now), _widest_gap(other, now)):
            return one.match_id, other.match_id
    return None


def _merge(kept_id: UUID, merged_id: UUID) -> None:
    """Move one waiting player to the other's match. Their own match's id then leads there."""
    with changing(kept_id) as kept, changing(merged_id) as merged:
        if kept.match.is_open and merged.match.is_open:
            now, (seat,) = timezone.now(), merged.seats
            merged.remove_seat(seat)
            merged.match.merged_into_id = kept_id
            turns.close(merged, MatchStatus.CANCELLED, now)
            # The moved player's stream goes on, and must see the version rise.
            kept.match.version = max(kept.match.version, merged.match.version)
            kept.add_seats(Seat(player=seat.player, rating=seat.rating))
            turns.start(kept, now)
