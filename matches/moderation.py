"""What staff can do to a match."""

from uuid import UUID

from django.db import transaction

from matches.changing import changing
from matches.errors import Conflict
from matches.models import MatchStatus
from matches.ratings import ledger

#: The schedule replays the rest, if the change reaches further than this many matches.
REPLAYED_AT_ONCE = 50


@transaction.atomic
def set_voided(match_id: UUID, voided: bool) -> None:
    """Take a finished match out of the ratings, as if it had never been played, or put it back."""
    with changing(match_id) as state:
        if state.match.status != MatchStatus.FINISHED:
            raise Conflict("Only a finished match can be voided.")
        state.match.voided = voided
    if state.match.rated:
        ledger.mark_stale(state.match)
        ledger.replay_stale(REPLAYED_AT_ONCE)
