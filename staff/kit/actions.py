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
Data = dict[str, Any]

REFUSALS = (ValidationError, APIException)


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
        """Why it cannot be done as things stand."""
        return None

    def explanation(self) -> str:
        """What will happen, and whether it can be undone."""
        raise NotImplementedError

    def form(self, posted: QueryDict | None, query: QueryDict) -> forms.Form:
        return self.form_class(posted, initial=query.dict())

    def run(self, data: Data) -> str:
        """Do it, or raise one of REFUSALS. Returns what to tell the member of staff."""
        raise NotImplementedError

    def record(self, target: models.Model, deed: str, data: Data, flag: int = CHANGE) -> None:
        message = f"{deed} Note: {data['note']}" if data.get("note") else deed
        LogEntry.objects.log_actions(self.staff.pk, [target], flag, message)


class ActionOn(Action, Generic[M]):
    """An action on one thing. The change and its line of history are one transaction."""

    flag: ClassVar[int] = CHANGE
    in_bulk: ClassVar[bool] = False

    def __init__(self, staff: Player, target: M) -> None:
        super().__init__(staff)
        self.target = target

    @property
    def title(self) -> str:
        return f"{self.label}: {self.target}"

    def perform(self, data: Data) -> str:
        """Make the change, and say what was done. The history keeps it, so it holds no secret."""
        raise NotImplementedError

    @transaction.atomic
    def run(self, data: Data) -> str:
        deed = self.perform(data)
        self.record(self.target, deed, data, self.flag)
        return deed


class Several(Action):
    """One action on the rows ticked in a list. Those it does not apply to are passed over."""

    def __init__(
        self, staff: Player, kind: type[ActionOn[Any]], targets: Sequence[models.Model]
    ) -> None:
        super().__init__(staff)
        self.kind, self.ticked = kind, len(targets)
        actions = (kind(staff, target) for target in targets)
        self.actions = [each for each in actions if each.permitted() and not each.obstacle()]

    @property
    def label(self) -> str:  # type: ignore[override]
        return self.kind.label

    @property
    def dangerous(self) -> bool:  # type: ignore[override]
        return self.kind.dangerous

    @property
    def title(self) -> str:
        return f"{self.label}: {len(self.actions)} of the {self.ticked} selected"

    def permitted(self) -> bool:
        return self.staff.has_perms(self.kind.permissions)

    def obstacle(self) -> str | None:
        return None if self.actions else f"“{self.label}” applies to none of those."

    def explanation(self) -> str:
        return f"For each of these: {self.actions[0].explanation()}"

    def run(self, data: Data) -> str:
        deeds = []
        for action in self.actions:
            try:
                deeds.append(action.run(data))
            except REFUSALS as refusal:
                deeds.append(f"Passed over {action.target}: {' '.join(reasons(refusal))}")
        return " ".join(deeds)


def reasons(refusal: ValidationError | APIException) -> list[str]:
    return refusal.messages if isinstance(refusal, ValidationError) else [str(refusal.detail)]
