"""Which layouts are secret. A seal is put on a deal, and holds until its opening is stored.

Because the opening is stored, a clock that steps back cannot make a published deal playable again.
"""

from datetime import date, datetime

from django.core.cache import caches
from django.db import models, transaction
from django.utils import timezone

from api.caching import KEEP_SECONDS
from golf.engine import Deal


class Seal(models.Model):
    name = models.CharField(max_length=80, primary_key=True)
    layout = models.CharField(max_length=35, db_index=True)
    opens_at = models.DateTimeField(
        null=True, db_index=True, help_text="When it is due to open. Null if no time is set."
    )
    opened_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(
                fields=["opens_at"], condition=models.Q(opened_at=None), name="unopened_seals"
            )
        ]

    def __str__(self) -> str:
        return f"Seal of {self.name}"


# Every save and score asks this. It is built once, since building costs more than running it.
_OPENED = Seal.objects.filter(opened_at__isnull=False).values_list("name")


def layout_of(deal: Deal) -> str:
    """The ranks in the columns, whatever the columns' order: what makes a hole that hole.

    It leaves the stock out, so that comparing layouts can never confirm a guess at the stock.
    """
    return "".join(sorted("".join(card[0] for card in column) for column in deal.columns))


def seal_name(mode: str, day: date | None, deal: Deal) -> str:
    """A shared hole's seal is named by its day, and any other by its layout."""
    return f"{mode}:{day or layout_of(deal)}"


def seal(name: str, deal: Deal, opens_at: datetime | None = None) -> None:
    """Keep a deal secret until `opens_at`, or until `open_seal` if no time is given."""
    layout = layout_of(deal)
    # A seal that has opened stays open, unless it is now for another deal.
    Seal.objects.filter(name=name).exclude(layout=layout).delete()
    Seal.objects.update_or_create(name=name, defaults={"layout": layout, "opens_at": opens_at})


def open_seal(name: str) -> None:
    Seal.objects.filter(name=name, opened_at=None).update(opened_at=timezone.now())


def discard_seal(name: str) -> None:
    """For a deal that is thrown away before anyone has played it."""
    Seal.objects.filter(name=name).delete()


def was_opened(name: str) -> bool:
    """False for a seal that does not exist, so that forgetting to make one gives nothing away."""
    return bool(_OPENED.filter(name=name))


def is_secret(*deals: Deal) -> bool:
    """Whether any of these deals has a layout that is under seal now, whatever game holds it."""
    unopened = Seal.objects.filter(layout__in=[layout_of(deal) for deal in deals], opened_at=None)
    times = unopened.values_list("opens_at", flat=True)
    return any(opens_at is None or not has_passed(opens_at) for opens_at in times)


def has_passed(moment: datetime, *, fresh: bool = False) -> bool:
    """Whether the clock has reached a moment, or once did and opened a seal.

    The first caller to see it pass stores the openings, so finality never waits for the schedule.
    A "no" may be a second old. Ask for a `fresh` answer before accepting a move or a score.
    """
    if moment <= timezone.now():
        _open_due_seals(moment)
        return True

    def opened() -> bool:
        return bool(_OPENED.filter(opens_at=moment))

    if fresh:
        return opened()
    return bool(caches["local"].get_or_set(f"passed:{moment.timestamp()}", opened, KEEP_SECONDS))


def _open_due_seals(needed_until: datetime) -> None:
    """One look serves every earlier moment, so a list of old games costs one query."""
    looked_at = caches["local"].get("seals:checked")
    if looked_at and needed_until <= looked_at:
        return
    now = max(timezone.now(), needed_until)
    due = Seal.objects.filter(opened_at=None, opens_at__lte=now)
    if due.exists():  # An UPDATE would wait for SQLite's write lock even with nothing to change.
        due.update(opened_at=now)
    # The opening can still be rolled back, so it is remembered only after the commit.
    transaction.on_commit(lambda: caches["local"].set("seals:checked", now, KEEP_SECONDS))
