"""How much of a hole a member of staff may see."""

from dataclasses import dataclass
from functools import cached_property

from accounts.models import Player
from daily.models import Hole
from golf import engine, sealing
from golf.sealing import Part
from staff.attempts.pages import VIEW_SECRETS
from staff.kit import table
from staff.kit.cells import page_url


@dataclass
class VisibleHole:
    """Staff who may not view secrets get what the public API shows, and None for the rest."""

    hole: Hole
    staff: Player

    @property
    def url(self) -> str:
        return page_url(self.hole)

    @property
    def state(self) -> str:
        if not self.hole.has_opened:
            return "coming"
        return "open" if self.hole.is_open else "final" if self.hole.is_final else "closing"

    @cached_property
    def in_full(self) -> bool:
        return self._public_may_see(Part.SOLUTION) or self.staff.has_perm(VIEW_SECRETS)

    @property
    def shows_table(self) -> bool:
        return self.in_full or self._public_may_see(Part.TABLE)

    @property
    def best_score(self) -> str | None:
        return table.in_strokes(self.hole.best_score) if self.shows_table else None

    @property
    def board_text(self) -> str | None:
        return engine.write_board(self.hole.deal) if self.in_full else None

    @property
    def cards(self) -> table.Table | None:
        if self.in_full:
            return table.with_line(self.hole.deal, self.hole.mode_info.rules, self.hole.solution)
        return table.face_down(self.hole.deal) if self.shows_table else None

    def _public_may_see(self, part: Part) -> bool:
        return sealing.may_see(None, part, self.hole)
