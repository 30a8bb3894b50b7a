"""Checking the counts against the entries, and putting them right, while play goes on."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from leaderboards.counts import BAND, BANDS_OF, band_of
from leaderboards.models import Entry, ScoreCount

BOARD_OF_BANDS = {bands: board for board, bands in BANDS_OF.items()}


@dataclass(frozen=True)
class WrongCount:
    board: str
    sort_key: int
    counted: int
    entries: int

    def __str__(self) -> str:
        return (
            f"Board {self.board}: the count at sort key {self.sort_key} is {self.counted}, "
            f"and its entries number {self.entries}."
        )


def differences(*, rebuild: bool) -> Iterator[str]:
    for wrong in list(_wrong_counts()):
        if rebuild:
            _count_again(wrong.board, wrong.sort_key)
        yield str(wrong)


def _wrong_counts() -> Iterator[WrongCount]:
    """Each comparison is one statement, which sees the entries and counts of one instant."""
    key = OuterRef("sort_key")
    same_score = {"board": OuterRef("board"), "sort_key": key}
    scores = ScoreCount.objects.exclude(board__in=BOARD_OF_BANDS)
    yield from _miscounted(scores, Entry.objects.filter(**same_score))
    for board, sort_key, entries in _uncounted(Entry.objects.all(), scores.filter(**same_score)):
        yield WrongCount(board, sort_key, 0, entries)

    for board, name in BANDS_OF.items():
        bands, on_board = ScoreCount.objects.filter(board=name), Entry.objects.filter(board=board)
        yield from _miscounted(bands, on_board.filter(sort_key__gte=key, sort_key__lt=key + BAND))
        its_band = bands.filter(sort_key__lte=key, sort_key__gt=key - BAND)
        missing: Counter[int] = Counter()
        for _, sort_key, entries in _uncounted(on_board, its_band):
            missing[band_of(sort_key)] += entries
        yield from (WrongCount(name, band, 0, entries) for band, entries in missing.items())


def _miscounted(counts: QuerySet[ScoreCount], its_entries: QuerySet[Entry]) -> list[WrongCount]:
    tally = its_entries.values("board").annotate(number=Count("*")).values("number")
    compared = counts.annotate(entries=Coalesce(Subquery(tally), 0)).exclude(players=F("entries"))
    return [
        WrongCount(*row) for row in compared.values_list("board", "sort_key", "players", "entries")
    ]


def _uncounted(
    entries: QuerySet[Entry], its_count: QuerySet[ScoreCount]
) -> list[tuple[str, int, int]]:
    lacking = entries.filter(~Exists(its_count))
    return list(lacking.values_list("board", "sort_key").annotate(Count("pk")))


@transaction.atomic
def _count_again(name: str, sort_key: int) -> None:
    """A score that is not yet committed waits for this lock, and adds its change afterwards."""
    locking = ScoreCount.objects.select_for_update()
    count, _ = locking.get_or_create(board=name, sort_key=sort_key, defaults={"players": 0})
    last_key = sort_key + BAND - 1 if name in BOARD_OF_BANDS else sort_key
    entries = Entry.objects.filter(board=BOARD_OF_BANDS.get(name, name))
    count.players = entries.filter(sort_key__range=(sort_key, last_key)).count()
    count.save(update_fields=["players"])
