"""What a ban, a deletion or signing in does to the matches of a player, who is locked."""

from collections import defaultdict

from accounts.models import Player
from matches import lobby
from matches.changing import changing
from matches.models import Lock, Match, MatchStatus, Seat
from matches.quick import QUEUE
from matches.ratings import ledger
from matches.state import SCORED


def leave_all(player: Player) -> None:
    for match in _lock_matches_of(player):
        lobby.leave(player, match.pk)


def forget_player(player: Player) -> None:
    """Concede, and keep the rivals' results while the player's own games are deleted.

    Call this before the player is locked for deletion. A match that deals them a game, or rates
    them, waits for that stronger lock while it holds the locks that are needed here.
    """
    leave_all(player)
    if player.rating_changes.exists():
        Lock.take(ledger.LEDGER)
    scores = defaultdict(list)
    played = SCORED.filter(seat__player=player).order_by("game__number")
    for seat_id, score in played.values_list("seat", "game__score"):
        scores[seat_id].append(score or 0)
    kept = [Seat(pk=seat_id, kept_scores=each) for seat_id, each in scores.items()]
    Seat.objects.bulk_update(kept, ["kept_scores"], batch_size=500)


def take_guests_seats(guest: Player, account: Player) -> None:
    """Someone who follows an invitation as a guest, and then signs in, keeps their one seat."""
    for match in _lock_matches_of(guest):
        with changing(match.pk) as state:
            seat = state.seat_of(guest.pk)
            if seat and state.match.status == MatchStatus.OPEN:
                if state.seat_of(account.pk):
                    state.remove_seat(seat)
                else:
                    seat.player = account


def _lock_matches_of(player: Player) -> list[Match]:
    """All at once and in one order, since ending one of them may take the ledger's lock."""
    seats = player.seats.filter(match__finished_at=None)
    if seats.filter(match__rated=True).exists():
        Lock.take(QUEUE)  # So that the player is not moved to another match meanwhile.
    matches = Match.objects.filter(pk__in=seats.values("match")).only("pk").order_by("pk")
    return list(matches.select_for_update(no_key=True))
