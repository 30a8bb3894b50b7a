"""Checking the boards against the games, and rebuilding them, while play goes on.

Players are read in batches without locks, so a score that lands mid-batch can look like a
difference. Whoever looks wrong is therefore read again under their lock before it is believed.
Seasons that are being recounted after a voided hole are known to differ, and are passed over.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from golf.models import Game, Round
from leaderboards import ranking
from leaderboards.audit import counts
from leaderboards.audit.verifying import Fault, faults_in
from leaderboards.kinds import Result
from leaderboards.models import Entry
from leaderboards.recounting import boards_being_recounted

BATCH = 2000
_PEOPLES_GAMES = Game.objects.filter(player__isnull=False)


@dataclass
class Record:
    """All that is stored of one player's play."""

    player: Player
    games: list[Game]
    rounds: list[Round]
    entries: dict[str, Result]
    withdrawn: set[str]
    """The boards of voided holes, as they were when the entries were read."""


class Audit:
    """Iterate over `differences()`. With `rebuild`, each is put right before it is yielded."""

    def __init__(self, *, rebuild: bool = False) -> None:
        self.rebuild = rebuild
        self.checked: Counter[str] = Counter(players=0, games=0, rounds=0, entries=0)

    def differences(self) -> Iterator[str]:
        for batch in _batches():
            if suspects := self._screen(batch):
                yield from _repair(suspects) if self.rebuild else _confirm(suspects)
        yield from counts.differences(rebuild=self.rebuild)

    def _screen(self, batch: dict[str, UUID]) -> list[UUID]:
        records = _read(batch)
        for record in records:
            self.checked["players"] += 1
            self.checked["games"] += len(record.games)
            self.checked["rounds"] += len(record.rounds)
            self.checked["entries"] += len(record.entries)
        skipped = boards_being_recounted()
        return [record.player.pk for record in records if any(_examine(record, skipped))]


def _batches() -> Iterator[dict[str, UUID]]:
    """Ranges of player ids, as lookups, each with about BATCH players or games at most."""
    lower: dict[str, UUID] = {}
    while True:
        players = _of(Player.objects.all(), "pk", lower).order_by("pk").values_list("pk")
        games = _of(_PEOPLES_GAMES, "player", lower).order_by("player").values_list("player")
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
    for game in _of(_PEOPLES_GAMES, "player", lookups):
        games[game.player_id].append(game)
    for round_ in _of(Round.objects.all(), "player", lookups):
        rounds[round_.player_id].append(round_)
    entries = ranking.entries_by_player(_of(Entry.objects.all(), "player", lookups))
    withdrawn = ranking.withdrawn_boards()
    return [
        Record(player, games[player.pk], rounds[player.pk], entries[player.pk], withdrawn)
        for player in found
    ]


def _examine(record: Record, skipped: set[str]) -> tuple[list[Fault], list[str]]:
    """What is wrong with the games and rounds, and with the entries once those are corrected."""
    faults = faults_in(record.games, record.rounds)
    attempts = [*record.games, *record.rounds]
    counting = (attempt for attempt in attempts if not (attempt.voided or record.player.banned))
    earned = ranking.earned_entries(filter(None, map(ranking.scored, counting)), record.withdrawn)
    held = record.entries
    return faults, [
        f"{board} has {_show(held.get(board))}, and the games earn {_show(earned.get(board))}"
        for board in sorted((held.keys() | earned.keys()) - skipped)
        if held.get(board) != earned.get(board)
    ]


def _show(result: Result | None) -> str:
    if result is None:
        return "no entry"
    if result.days is not None:
        source = f"{result.days} days"
        if result.month_points is not None:
            source += f" worth {result.month_points} points in all"
    else:
        source = f"game {result.game_id}" if result.game_id else f"round {result.round_id}"
    return f"sort key {result.sort_key} at {result.achieved_at.isoformat()} from {source}"


def _lines(player: Player, faults: list[Fault], entries: list[str]) -> list[str]:
    return [f"Player {player.username!r}: {finding}." for finding in (*faults, *entries)]


@transaction.atomic
def _confirm(suspects: list[UUID]) -> list[str]:
    records, skipped = _read({"in": suspects}, lock=True), boards_being_recounted()
    return [
        line for record in records for line in _lines(record.player, *_examine(record, skipped))
    ]


def _repair(suspects: list[UUID]) -> Iterator[str]:
    # A transaction each, so that count locks are taken in the order that submissions take them.
    for suspect in suspects:
        with transaction.atomic():
            lines = []
            for record in _read({"exact": suspect}, lock=True):
                faults, entries = _examine(record, boards_being_recounted())
                for fault in faults:
                    fault.correct()
                ranking.rebuild_entries(record.player)
                lines = _lines(record.player, faults, entries)
        yield from lines
