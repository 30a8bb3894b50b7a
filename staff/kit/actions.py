"""The changes that staff can make."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar

from django import forms
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.http import QueryDict
from rest_framework.exceptions import APIException

from accounts.models import Player

M = TypeVar("M", bound=models.Model)
FormData = dict[str, Any]

REFUSALS = (ValidationError, APIException)
OWN_CASE = "You cannot do that to your own account or scores. Ask another member of staff."


class Action:
    slug: ClassVar[str]
    label: ClassVar[str]
    permissions: ClassVar[tuple[str, ...]] = ()
    form_class: ClassVar[type[forms.Form]] = forms.Form
    dangerous: ClassVar[bool] = False

    def __init__(self, staff: Player) -> None:
        self.staff = staff

    @property
    def title(self) -> str:
        return self.label

    def permitted(self) -> bool:
        return self.staff.has_perms(self.permissions)

    def obstacle(self) -> str | None:
        """The reason why the action cannot be done now, or None if it can."""
        return None

    def beneficiary(self) -> Player | None:
        """The player whose account or score is at stake. They may not take the action."""
        return None

    def why_not(self) -> str | None:
        return OWN_CASE if self.beneficiary() == self.staff else self.obstacle()

    def explanation(self) -> str:
        """What will happen, and whether it can be undone."""
        raise NotImplementedError

    def form(self, posted: QueryDict | None, query: QueryDict) -> forms.Form:
        return self.form_class(posted, initial=query.dict())

    def run(self, data: FormData) -> str:
        """Make the change and return a message for the member of staff, or raise a refusal."""
        raise NotImplementedError

    def record(
        self, target: models.Model, summary: str, data: FormData, flag: int = CHANGE
    ) -> None:
        message = f"{summary} Note: {data['note']}" if data.get("note") else summary
        LogEntry.objects.log_actions(self.staff.pk, [target], flag, message)


class ObjectAction(Action, Generic[M]):
    """An action on one object. The change and its log entry are made in one transaction."""

    flag: ClassVar[int] = CHANGE
    allows_bulk: ClassVar[bool] = False

    def __init__(self, staff: Player, target: M) -> None:
        super().__init__(staff)
        self.target = target

    @property
    def title(self) -> str:
        return f"{self.label}: {self.subject}"

    @property
    def subject(self) -> str:
        """The target, in enough detail for someone to confirm that it is the right one."""
        return str(self.target)

    def perform(self, data: FormData) -> str:
        """Make the change and return a summary for the history, which must hold no secret."""
        raise NotImplementedError

    @transaction.atomic
    def run(self, data: FormData) -> str:
        summary = self.perform(data)
        self.record(self.target, summary, data, self.flag)
        return summary


class BulkAction(Action):
    """One action on each row selected in a list. It skips the rows that it does not apply to."""

    def __init__(
        self, staff: Player, action_class: type[ObjectAction[Any]], targets: Sequence[models.Model]
    ) -> None:
        super().__init__(staff)
        self.action_class, self.selected = action_class, len(targets)
        self.actions: list[ObjectAction[Any]] = []
        self.skipped: list[tuple[str, str]] = []
        for target in targets:
            action = action_class(staff, target)
            reason = action.why_not() if action.permitted() else "You may not do that."
            if reason:
                self.skipped.append((action.subject, reason))
            else:
                self.actions.append(action)

    @property
    def label(self) -> str:  # type: ignore[override]
        return self.action_class.label

    @property
    def dangerous(self) -> bool:  # type: ignore[override]
        return self.action_class.dangerous

    @property
    def title(self) -> str:
        return f"{self.label}: {len(self.actions)} of the {self.selected} selected"

    def permitted(self) -> bool:
        return self.staff.has_perms(self.action_class.permissions)

    def obstacle(self) -> str | None:
        if self.actions:
            return None
        distinct = dict.fromkeys(reason for _, reason in self.skipped)
        return " ".join([f"“{self.label}” applies to none of those.", *distinct])

    def explanation(self) -> str:
        return f"For each of these: {self.actions[0].explanation()}"

    def run(self, data: FormData) -> str:
        summaries = []
        for action in self.actions:
            try:
                summaries.append(action.run(data))
            except REFUSALS as refusal:
                summaries.append(f"Skipped {action.subject}: {' '.join(reasons(refusal))}")
        return " ".join(summaries)


def reasons(refusal: ValidationError | APIException) -> list[str]:
    return refusal.messages if isinstance(refusal, ValidationError) else [str(refusal.detail)]
