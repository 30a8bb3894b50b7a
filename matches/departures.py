"""What a ban, a deletion or signing in does to the matches of a player, who is locked."""

from collections import defaultdict

from accounts.models import Player
from matches import lobby
from matches.changing import changing
from matches.models import Lock, Match, Seat
from matches.quick import QUEUE
from matches.ratings import ledger
from matches.state import SCORED


def leave_all(player: Player) -> None:
    for match in _lock_matches_of(player):
        with changing(match.pk) as state:
            if seat := state.seat_of(player.pk):
                lobby.give_up(state, seat)
            if state.match.host_id == player.pk and not state.match.finished_at:
                state.match.host_id = None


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
    """The account takes the guest's seat in every match, unless it has one of its own there.

    Nor is joining as a guest a way back into an open match that the account was removed from.
    """
    removed = set(account.match_admissions.filter(admitted=False).values_list("match", flat=True))
    for match in _lock_matches_of(guest):
        with changing(match.pk) as state:
            if (seat := state.seat_of(guest.pk)) is None:
                continue
            if state.seat_of(account.pk) or (state.match.is_open and match.pk in removed):
                lobby.give_up(state, seat)
            else:
                seat.player = account
    guest.seats.exclude(match__in=account.seats.values("match")).update(player=account)
    Match.objects.filter(host=guest).update(host=account)
    for admission in guest.match_admissions.exclude(match__in=removed):
        account.match_admissions.update_or_create(
            match_id=admission.match_id, defaults={"admitted": admission.admitted}
        )


def _lock_matches_of(player: Player) -> list[Match]:
    """Returns the unfinished ones. Those that name the player as their host are locked too.

    They are locked all at once, since ending one of them may take the ledger's lock.
    """
    seats = player.seats.filter(match__finished_at=None)
    if seats.filter(match__rated=True).exists():
        Lock.take(QUEUE)  # So that the player is not moved to another match meanwhile.
    hosted = Match.objects.filter(host=player).values("pk")
    matches = Match.objects.filter(pk__in=seats.values("match").union(hosted))
    locked = matches.order_by("created_at", "pk").select_for_update(no_key=True)
    return [match for match in locked if match.finished_at is None]
