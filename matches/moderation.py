"""What staff can do to a match."""

from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from golf.coaching import handicaps
from golf.holes import Hole
from matches import lobby, turns
from matches.changing import changing
from matches.errors import Conflict
from matches.models import MatchStatus
from matches.ratings import ledger

#: The schedule replays the rest, if the change reaches further than this many matches.
REPLAYED_AT_ONCE = 50


@transaction.atomic
def set_voided(match_id: UUID, voided: bool) -> None:
    """Take a finished match out of the ratings and the handicaps, or put it back."""
    with changing(match_id) as state:
        if state.match.status != MatchStatus.FINISHED:
            raise Conflict("Only a finished match can be voided.")
        state.match.voided = voided
        Hole.objects.filter(games__seats__match=match_id).update(voided=voided)
    # This waits for the commit, so that no player is locked while the match is.
    players = [seat.player_id for seat in state.seats if seat.player_id]
    transaction.on_commit(partial(handicaps.lock_and_refresh, players))
    if state.match.rated:
        ledger.mark_stale(state.match)
        ledger.replay_stale(REPLAYED_AT_ONCE)


def cancel(match_id: UUID) -> None:
    with changing(match_id) as state:
        lobby.require_open(state.match)
        turns.close(state, MatchStatus.CANCELLED, timezone.now())


def remove_name(match_id: UUID) -> None:
    with changing(match_id) as state:
        state.match.name = ""
