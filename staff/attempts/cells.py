"""How a game or a round is shown in a list."""

from golf.models import Attempt
from golf.modes import MODES
from staff.kit import table
from staff.kit.cells import EMPTY, badges, link, local_time


def score_of(attempt: Attempt) -> str:
    if attempt.score is None or attempt.mode not in MODES:
        return EMPTY
    return table.score_text(attempt.mode_info, attempt.score)


def state_of(attempt: Attempt) -> str:
    state = "cleared" if attempt.cleared else attempt.status
    return badges(state, voided=attempt.voided, damaged=attempt.damaged)


def summary_of(attempt: Attempt) -> list[str]:
    """A row for `staff/attempts/rows.html`."""
    return [link(attempt), score_of(attempt), state_of(attempt), local_time(attempt.started_at)]
