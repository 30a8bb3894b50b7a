"""Where a run can end. Runs that leave the same columns are the same choice."""

from functools import reduce

from golf.engine.advice import Heights
from golf.engine.line import COLUMN_MOVES, TURN
from golf.engine.view import View


def endings(view: View) -> dict[Heights, str]:
    """A run for each place where one can end, shortest first. The first is the run of no cards."""
    found = {view.heights: ""}
    seen = set()
    waiting = [(view, "")]
    for here, run in waiting:
        for move in here.legal_moves.removesuffix(TURN):
            after = here.after(move)
            if (key := (after.heights, after.waste[0])) not in seen:
                seen.add(key)
                found.setdefault(after.heights, run + move)
                waiting.append((after, run + move))
    return found


def after_run(view: View, run: str) -> View:
    return reduce(View.after, run, view)


def can_go_on(view: View) -> bool:
    """Whether a card plays, so that to end the run here is to hold back."""
    return view.legal_moves not in ("", TURN)


def cards_of(view: View, run: str) -> list[str]:
    """The cards that a legal run plays, in order."""
    columns = dict(zip(COLUMN_MOVES, map(list, view.columns), strict=True))
    return [columns[move].pop() for move in run]
