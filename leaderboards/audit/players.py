"""Checking the boards against the games, and rebuilding them, while play goes on.

Players are read in batches without locks, so a score that lands mid-batch can look like a
difference. Whoever looks wrong is therefore read again under their lock before it is believed.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, QuerySet, Subquery, TextField
from django.db.models.functions import Cast, Coalesce

from accounts.models import Player
from golf.models import Game, Round
from leaderboards import ranking
from leaderboards.audit.verifying import Fault, faults_in
from leaderboards.models import Entry, ScoreCount
from leaderboards.sql import Best

BATCH = 2000


@dataclass
class Record:
    """All that is stored of one player's play."""

    player: Player
    games: list[tuple[Game, str]] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    entries: dict[str, Best] = field(default_factory=dict)


class Audit:
    """Iterate over `differences()`. With `rebuild`, each is put right before it is yielded."""

    def __init__(self, *, rebuild: bool = False) -> None:
        self.rebuild = rebuild
        self.checked: Counter[str] = Counter(players=0, games=0, rounds=0, entries=0)

    def differences(self) -> Iterator[str]:
        for batch in _batches():
            if suspects := self._screen(batch):
                yield from _repair(suspects) if self.rebuild else _confirm(suspects)
        yield from _recount() if self.rebuild else (str(wrong) for wrong in _wrong_counts())

    def _screen(self, batch: dict[str, UUID]) -> list[UUID]:
        records = _read(batch)
        for record in records:
            self.checked["players"] += 1
            self.checked["games"] += len(record.games)
            self.checked["rounds"] += len(record.rounds)
            self.checked["entries"] += len(record.entries)
        return [record.player.pk for record in records if any(_examine(record))]


def _batches() -> Iterator[dict[str, UUID]]:
    """Ranges of player ids, as lookups, each with about BATCH players or games at most."""
    lower: dict[str, UUID] = {}
    while True:
        players = _of(Player.objects.all(), "pk", lower).order_by("pk").values_list("pk")
        games = _of(Game.objects.all(), "player", lower).order_by("player").values_list("player")
        ends = [end for ids in (players, games) for (end,) in ids[BATCH - 1 : BATCH]]
        if not ends:
            yield lower
            return
        yield lower | {"lte": min(ends)}
        lower = {"gt": min(ends)}


def _of(rows: QuerySet[Any], column: str, lookups: dict[str, Any]) -> QuerySet[Any]:
    return rows.filter(**{f"{column}__{lookup}": value for lookup, value in lookups.items()})


def _read(lookups: dict[str, Any], *, lock: bool = False) -> list[Record]:
    players = _of(Player.objects.only("username", "banned"), "pk", lookups).order_by("pk")
    if lock:
        players = players.select_for_update(no_key=True)
    found = list(players)
    # Rows of someone who has signed up since then are gathered too, and dropped.
    games, rounds = defaultdict(list), defaultdict(list)
    entries: dict[UUID, dict[str, Best]] = defaultdict(dict)
    # The deal is read as text, so that a damaged one is a finding and not a crash.
    stored = Game.objects.defer("deal").annotate(code=Cast("deal", TextField()))
    for game in _of(stored, "player", lookups):
        games[game.player_id].append((game, game.code))
    for round_ in _of(Round.objects.all(), "player", lookups):
        rounds[round_.player_id].append(round_)
    held = _of(Entry.objects.all(), "player", lookups)
    for player_id, board, *best in held.values_list("player", "board", *Best._fields):
        entries[player_id][board] = Best(*best)
    return [
        Record(player, games[player.pk], rounds[player.pk], entries[player.pk]) for player in found
    ]


def _examine(record: Record) -> tuple[list[Fault], list[str]]:
    """What is wrong with the games and rounds, and with the entries once those are corrected."""
    faults = faults_in(record.games, record.rounds)
    attempts = [*(game for game, _ in record.games), *record.rounds]
    earned, held = ranking.earned_entries(record.player, attempts), record.entries
    return faults, [
        f"{board} has {_show(held.get(board))}, and the games earn {_show(earned.get(board))}"
        for board in sorted(held.keys() | earned.keys())
        if held.get(board) != earned.get(board)
    ]


def _show(best: Best | None) -> str:
    if best is None:
        return "no entry"
    source = f"game {best.game_id}" if best.game_id else f"round {best.round_id}"
    return f"sort key {best.sort_key} at {best.achieved_at.isoformat()} from {source}"


def _lines(player: Player, faults: list[Fault], entries: list[str]) -> list[str]:
    return [f"Player {player.username!r}: {finding}." for finding in (*faults, *entries)]


@transaction.atomic
def _confirm(suspects: list[UUID]) -> list[str]:
    records = _read({"in": suspects}, lock=True)
    return [line for record in records for line in _lines(record.player, *_examine(record))]


def _repair(suspects: list[UUID]) -> Iterator[str]:
    # A transaction each, so that count locks are taken in the order that submissions take them.
    for suspect in suspects:
        with transaction.atomic():
            lines = []
            for record in _read({"exact": suspect}, lock=True):
                faults, entries = _examine(record)
                for fault in faults:
                    fault.correct()
                ranking.rebuild_entries(record.player)
                lines = _lines(record.player, faults, entries)
        yield from lines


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


def _wrong_counts() -> Iterator[WrongCount]:
    """Each comparison is one statement, which sees the entries and counts of one instant."""
    same_score = {"board": OuterRef("board"), "sort_key": OuterRef("sort_key")}
    counts = ScoreCount.objects.values_list("board", "sort_key", "players")
    tally = Entry.objects.filter(**same_score).values("board").annotate(n=Count("*")).values("n")
    miscounted = counts.annotate(entries=Coalesce(Subquery(tally), 0)).exclude(players=F("entries"))
    for row in miscounted.iterator():
        yield WrongCount(*row)
    uncounted = Entry.objects.filter(~Exists(ScoreCount.objects.filter(**same_score)))
    for board, key, n in uncounted.values_list("board", "sort_key").annotate(Count("pk")):
        yield WrongCount(board, key, 0, n)


def _recount() -> Iterator[str]:
    # A count that was wrongly 0 lets an entry leave without its lock, so look again afterwards.
    while wrong_counts := list(_wrong_counts()):
        for wrong in wrong_counts:
            score = {"board": wrong.board, "sort_key": wrong.sort_key}
            with transaction.atomic():
                locking = ScoreCount.objects.select_for_update()
                count, _ = locking.get_or_create(**score, defaults={"players": 0})
                count.players = Entry.objects.filter(**score).count()
                count.save(update_fields=["players"])
            yield str(wrong)
