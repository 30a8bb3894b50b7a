"""Choosing a coming hole's deal from a few fresh ones."""

from collections.abc import Iterator
from contextlib import suppress

from django import forms
from django.core import signing
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.choices import CallableChoiceIterator

from api.errors import Unavailable
from daily import curating, schedule
from golf import engine
from golf.engine.dealing import Proved
from golf.engine.difficulty import LABELS
from staff.attempts.pages import VIEW_SECRETS
from staff.holes.actions import CHANGE, UnopenedHoleAction
from staff.kit import table
from staff.kit.actions import FormData


class CandidateField(forms.CharField):
    """A candidate comes back signed, so it is stored nowhere and needs no second proof."""

    widget = forms.RadioSelect
    default_error_messages = {"required": "Choose one of these deals."}

    def __init__(self, mode: str) -> None:
        super().__init__(label="Candidates")
        self.salt = f"{mode} candidate"

    def value_of(self, proved: Proved) -> str:
        deal, solution, label = proved
        return signing.dumps(
            [deal.code, solution.best_score, solution.moves, label], salt=self.salt
        )

    def clean(self, value: str) -> Proved:
        try:
            code, best_score, moves, label = signing.loads(super().clean(value), salt=self.salt)
        except signing.BadSignature:
            raise ValidationError(self.error_messages["required"]) from None
        return Proved(engine.Deal.from_code(code), engine.Solution(best_score, moves), label)


class Choose(UnopenedHoleAction):
    slug, label, permissions = "choose", "Choose a deal", (CHANGE, VIEW_SECRETS)

    def explanation(self) -> str:
        return (
            "Each of these is proved winnable, and reloading the page deals others. "
            "The one that you choose takes this deal's place, and the old one is not kept."
        )

    def form(self, posted: QueryDict | None, query: QueryDict) -> forms.Form:
        form, field = forms.Form(posted), CandidateField(self.target.mode)
        # They are dealt only if the form is drawn.
        field.widget.choices = CallableChoiceIterator(
            lambda: [(field.value_of(each), _drawn(each)) for each in self._candidates()]
        )
        form.fields["candidate"] = field
        return form

    def perform(self, data: FormData) -> str:
        curating.replace(self.target, data["candidate"])
        return f"Chose a deal for the {self.target.mode} hole of {self.target.date}."

    def _candidates(self) -> Iterator[Proved]:
        """Two of the day's usual difficulty, and one of each other."""
        usual = schedule.usual_difficulty(self.target.date)
        for label in (usual, usual, *(label for label in LABELS if label != usual)):
            with suppress(Unavailable):
                yield schedule.fresh_deal(self.target.mode_info, label)


def _drawn(proved: Proved) -> str:
    best = table.in_strokes(proved.solution.best_score)
    context = {"table": table.face_down(proved.deal), "rating": proved.difficulty, "best": best}
    return render_to_string("staff/holes/candidate.html", context)
