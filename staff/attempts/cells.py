"""How a game or a round is shown in a list."""

from golf.models import Attempt
from golf.modes import MATCH, MODES
from matches.models import Seat
from staff.kit import table
from staff.kit.cells import EMPTY, badges, link, local_time


def hide_live_result(attempt: Attempt) -> None:
    """Show a game as unfinished while its match is still on that hole. A score tells of a run."""
    if attempt.mode == MATCH.name and attempt.finished_at:
        live = Seat.objects.filter(game=attempt.pk, match__turns_at__isnull=False)
        if live.exists():
            attempt.score, attempt.cleared, attempt.finished_at = None, False, None


def score_of(attempt: Attempt) -> str:
    hide_live_result(attempt)
    if attempt.score is None or attempt.mode not in MODES:
        return EMPTY
    return table.score_text(attempt.mode_info, attempt.score)


def state_of(attempt: Attempt) -> str:
    hide_live_result(attempt)
    state = "cleared" if attempt.cleared else attempt.status
    return badges(state, voided=attempt.voided, damaged=attempt.damaged)


def summary_of(attempt: Attempt) -> list[str]:
    """A row for `staff/attempts/rows.html`."""
    return [link(attempt), score_of(attempt), state_of(attempt), local_time(attempt.started_at)]
