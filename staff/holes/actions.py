"""Dealing, replacing and voiding holes."""

from datetime import date

from django import forms
from django.conf import settings
from django.contrib.admin.models import ADDITION, DELETION
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import QueryDict

from daily import curating, schedule
from daily.models import Hole
from golf import engine
from golf.calendar import DAY
from golf.engine.dealing import Proved
from golf.engine.difficulty import LABELS, Label
from golf.modes import MODES, SHARED_MODES, Mode
from staff.attempts.pages import VIEW_SECRETS
from staff.kit.actions import Action, FormData, ObjectAction

ADD, CHANGE, VOID = "daily.add_hole", "daily.change_hole", "daily.void_hole"
MODE_CHOICES = [(name, name.capitalize()) for name in SHARED_MODES]
MAX_DAYS = 92


def _day_field(label: str) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, validators=[curating.check_day])


def _name(hole: Hole) -> str:
    return f"the {hole.mode} hole of {hole.date}"


def _difficulty_field() -> forms.ChoiceField:
    choices = [("", "As the day of the week has it"), *((each, each.title()) for each in LABELS)]
    return forms.ChoiceField(choices=choices, required=False)


def _fresh_deal(mode: Mode, day: date, difficulty: Label | None) -> Proved:
    return schedule.fresh_deal(mode, difficulty or schedule.usual_difficulty(day))


class RangeForm(forms.Form):
    first = _day_field("First day")
    last = _day_field("Last day")
    modes = forms.MultipleChoiceField(
        label="Holes", choices=MODE_CHOICES, widget=forms.CheckboxSelectMultiple
    )
    difficulty = _difficulty_field()

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if first and last and last < first:
            self.add_error("last", "The last day cannot come before the first.")
        elif first and last and (last - first).days >= MAX_DAYS:
            self.add_error("last", f"Deal at most {MAX_DAYS} days at a time.")


class DealRange(Action):
    slug, label, permissions = "deal", "Deal days", (ADD,)

    def explanation(self) -> str:
        return (
            "Each day that lacks a hole gets a fresh shuffle, proved winnable. "
            "Days that have one keep it."
        )

    def form(self, posted: QueryDict | None, query: QueryDict) -> forms.Form:
        today = schedule.today()
        usual = {"first": today, "last": today + 2 * settings.GOLF_DAYS_AHEAD * DAY}
        modes = query.getlist("modes", SHARED_MODES)
        return RangeForm(posted, initial=usual | query.dict() | {"modes": modes})

    def run(self, data: FormData) -> str:
        dealt = 0
        for mode in (MODES[name] for name in data["modes"]):
            for day in curating.gaps(mode, data["first"], data["last"]):
                proved = _fresh_deal(mode, day, data["difficulty"])
                with transaction.atomic():
                    if hole := curating.add(mode, day, proved):
                        self.record(hole, f"Dealt {_name(hole)}.", data, ADDITION)
                        dealt += 1
        if not dealt:
            return "Those days all had their holes."
        return f"Dealt {dealt} hole{'' if dealt == 1 else 's'}."


class PasteForm(forms.Form):
    mode = forms.ChoiceField(label="Hole", choices=MODE_CHOICES)
    date = _day_field("Day")
    board = forms.CharField(
        label="Board text",
        strip=False,  # Errors count lines as they were typed.
        widget=forms.Textarea({"rows": 11, "spellcheck": "false"}),
        help_text=(
            "A “Talon:” line with the 16 stock cards, a “Foundations:” line with the waste card, "
            "and a line for each of the seven columns, exposed card last. A card is like TH or 4S."
        ),
    )
    replace = forms.BooleanField(label="Replace the day's hole, if it has one", required=False)

    def clean_board(self) -> engine.Deal:
        try:
            return engine.read_board(self.cleaned_data["board"])
        except engine.InvalidDeal as error:
            raise ValidationError(f"The board cannot be read: {error}.") from None


class Paste(Action):
    # Whoever pastes a deal knows it, and could test a guess against the layouts in use.
    slug, label, permissions = "paste", "Paste a deal", (ADD, VIEW_SECRETS)
    form_class = PasteForm

    def explanation(self) -> str:
        return (
            "The solver must be able to clear it, and no other hole may have the same columns. "
            "A Medal takes only the columns and the waste card: each game gets its own order of "
            "the stock, so enough orders must reach a clear."
        )

    def run(self, data: FormData) -> str:
        mode, day = MODES[data["mode"]], data["date"]
        old = self._hole_to_replace(data["mode"], day, data["replace"])
        proved = curating.prove(mode, data["board"])
        summary = f"Pasted a deal for the {mode.name} hole of {day}."
        with transaction.atomic():
            if old:
                curating.replace(old, proved)
                self.record(old, summary, data)
            elif hole := curating.add(mode, day, proved):
                self.record(hole, summary, data, ADDITION)
            else:
                raise ValidationError("That day has just been dealt. Tick “Replace” to use yours.")
        return summary

    def _hole_to_replace(self, mode: str, day: date, wanted: bool) -> Hole | None:
        if (hole := Hole.objects.filter(mode=mode, date=day).first()) is None:
            return None
        if curating.is_frozen(hole):
            raise ValidationError(curating.FROZEN)
        if not self.staff.has_perm(CHANGE):
            raise ValidationError("That day has its hole, and you may not replace holes.")
        if not wanted:
            raise ValidationError("That day has its hole. Tick “Replace” to use yours instead.")
        return hole


class UnopenedHoleAction(ObjectAction[Hole]):
    def obstacle(self) -> str | None:
        return curating.FROZEN if curating.is_frozen(self.target) else None


class RedealForm(forms.Form):
    difficulty = _difficulty_field()


class Redeal(UnopenedHoleAction):
    slug, label, permissions = "redeal", "Deal again", (CHANGE,)
    form_class = RedealForm

    def explanation(self) -> str:
        return "A fresh shuffle, proved winnable, takes this deal's place. The old one is not kept."

    def run(self, data: FormData) -> str:
        proved = _fresh_deal(self.target.mode_info, self.target.date, data["difficulty"])
        return super().run(data | {"proved": proved})

    def perform(self, data: FormData) -> str:
        curating.replace(self.target, data["proved"])
        return f"Dealt {_name(self.target)} again."


class SwapForm(forms.Form):
    date = _day_field("Swap with the hole of")


class Swap(UnopenedHoleAction):
    slug, label, permissions = "swap", "Swap days", (CHANGE,)
    form_class = SwapForm

    def explanation(self) -> str:
        return "The two days exchange their deals and titles, and keep their numbers."

    def perform(self, data: FormData) -> str:
        other = curating.swap(self.target, data["date"])
        self.record(other, f"Swapped {_name(other)} with that of {self.target.date}.", data)
        return f"Swapped {_name(self.target)} with that of {other.date}."


class TitleForm(forms.Form):
    title = forms.CharField(max_length=60, required=False, help_text="Leave it empty for none.")

    def clean_title(self) -> str:
        return " ".join(self.cleaned_data["title"].split())


class Entitle(ObjectAction[Hole]):
    slug, label, permissions = "title", "Set title", (CHANGE,)

    def explanation(self) -> str:
        return "Players see the title beside the hole's number, from the moment that it opens."

    def form(self, posted: QueryDict | None, query: QueryDict) -> forms.Form:
        return TitleForm(posted, initial={"title": self.target.title})

    def perform(self, data: FormData) -> str:
        curating.set_title(self.target, data["title"])
        if not data["title"]:
            return f"Removed the title of {_name(self.target)}."
        return f"Gave {_name(self.target)} the title “{data['title']}”."


class Delete(UnopenedHoleAction):
    slug, label, permissions = "delete", "Delete", ("daily.delete_hole",)
    dangerous, flag = True, DELETION

    def explanation(self) -> str:
        return (
            "The deal is not kept. The schedule deals the day afresh once it is within "
            f"{settings.GOLF_DAYS_AHEAD} days."
        )

    def perform(self, data: FormData) -> str:
        curating.delete(self.target)
        return f"Deleted {_name(self.target)}."


class Void(ObjectAction[Hole]):
    slug, label, permissions = "void", "Void hole", (VOID,)
    dangerous = True

    def obstacle(self) -> str | None:
        if not self.target.has_opened:
            return "That hole has not opened. Deal it again instead."
        return "That hole is voided already." if self.target.voided else None

    def explanation(self) -> str:
        return (
            "Its board is withdrawn at once, and its points leave the seasons within minutes. "
            "Nobody's streak suffers: the day counts for those who played it and is passed over "
            "for the rest. Every game is kept, and you can restore it."
        )

    def perform(self, data: FormData) -> str:
        curating.set_voided(self.target, True)
        return f"Voided {_name(self.target)}."


class Restore(ObjectAction[Hole]):
    slug, label, permissions = "restore", "Restore hole", (VOID,)

    def obstacle(self) -> str | None:
        return None if self.target.voided else "That hole is not voided."

    def explanation(self) -> str:
        return (
            "Its board comes back with every score, also those made while it was voided. "
            "Its points return to the seasons within minutes. "
            "For streaks it is an ordinary day again, so whoever skipped it has missed it."
        )

    def perform(self, data: FormData) -> str:
        curating.set_voided(self.target, False)
        return f"Restored {_name(self.target)}."
