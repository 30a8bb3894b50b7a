"""How a deal is stored."""

from functools import lru_cache
from typing import Any

from django.db import models
from django.db.models.query_utils import DeferredAttribute

from golf.engine import Deal

# Everyone on a shared hole has the same deal.
_decode = lru_cache(maxsize=512)(Deal.from_code)


class DecodedWhenUsed(DeferredAttribute):
    def __get__(self, row: Any, cls: Any = None) -> Any:
        stored = super().__get__(row, cls)
        return _decode(stored) if isinstance(stored, str) else stored

    def __set__(self, row: models.Model, deal: Deal | str) -> None:
        vars(row)[self.field.attname] = deal.code if isinstance(deal, Deal) else deal


class DealField(models.Field[Deal | str, Deal]):
    """A deal, stored as its 104-character code. `values()` gives that code.

    A row with a corrupt deal loads like any other. Using its deal raises `InvalidDeal`.
    """

    descriptor_class = DecodedWhenUsed

    def get_internal_type(self) -> str:
        return "TextField"

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        return code_of(model_instance)

    def get_prep_value(self, value: Any) -> Any:
        return value.code if isinstance(value, Deal) else value


def code_of(row: models.Model) -> str:
    """A row's deal as it is stored, whether or not it can be read."""
    return str(vars(row)["deal"])


def layout_of(deal: Deal) -> str:
    """The ranks in the columns, whatever the columns' order: what makes a hole that hole.

    It leaves the stock out, so that comparing layouts can never confirm a guess at the stock.
    """
    return "".join(sorted("".join(card[0] for card in column) for column in deal.columns))
