"""How a game or a round is shown in a list."""

from golf import sealing
from golf.models import Attempt, Game
from golf.modes import MATCH, MODES
from golf.sealing import Part
from staff.kit import table
from staff.kit.cells import EMPTY, badges, link, local_time


def hide_live_result(attempt: Attempt) -> None:
    """Show a game as unfinished while its match is still on that hole. A score tells of a run."""
    if (
        isinstance(attempt, Game)
        and attempt.mode == MATCH.name
        and not sealing.may_see(None, Part.TABLE, attempt)
    ):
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
