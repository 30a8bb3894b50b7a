"""Keeping entries, and the counts that rank them, in step with the games."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import date, datetime
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts import players
from accounts.models import Player
from golf.coaching import handicaps
from golf.models import Attempt, Game
from golf.modes import MODES, Mode
from leaderboards import counts, kinds, sql
from leaderboards.kinds import Result
from leaderboards.models import Entry, Withdrawal
from leaderboards.seasons import seasons_of_day

Entries = Mapping[str, Result]
"""One player's entries, by board."""


class Scored(NamedTuple):
    """All that ranking reads of a game or round. It needs no deal, so a corrupt one stops none."""

    mode: str
    ranked_on: date
    score: int
    finished_at: datetime
    game_id: UUID | None
    round_id: UUID | None

    @property
    def result(self) -> Result:
        key = kinds.sort_key(MODES[self.mode].scoring, self.score)
        return Result(key, self.finished_at, self.game_id, self.round_id)


def scored(attempt: Attempt) -> Scored | None:
    """None for an attempt that counts on no board."""
    if attempt.ranked_on is None or attempt.score is None or attempt.finished_at is None:
        return None
    ids = (attempt.pk, None) if isinstance(attempt, Game) else (None, attempt.pk)
    return Scored(attempt.mode, attempt.ranked_on, attempt.score, attempt.finished_at, *ids)


def withdrawn_boards() -> set[str]:
    return set(Withdrawal.objects.values_list("board", flat=True))


def entries_by_player(entries: QuerySet[Entry]) -> defaultdict[UUID, dict[str, Result]]:
    """Those that games earn. A rating is left out, since it follows from matches."""
    held: defaultdict[UUID, dict[str, Result]] = defaultdict(dict)
    for player_id, board, *result in entries.values_list("player", "board", *Result._fields):
        if board != kinds.RATINGS:
            held[player_id][board] = Result(*result)
    return held


def earned_entries(attempts: Iterable[Scored], withdrawn: Collection[str]) -> dict[str, Result]:
    """The entries that a player's attempts earn, by board."""
    bests: dict[str, dict[date, Result]] = defaultdict(dict)
    for attempt in attempts:
        days, result = bests[attempt.mode], attempt.result
        days[attempt.ranked_on] = min(result, days.get(attempt.ranked_on, result))
    earned: dict[str, Result] = {}
    for mode, days in bests.items():
        earned |= kinds.earned_in(MODES[mode], days, withdrawn)
    return earned


def offer(player: Player, attempt: Scored, *, is_new: bool) -> tuple[Entries, set[str]]:
    """Enter a new result wherever it is strictly the locked player's best.

    Returns their entries on the boards that it bears on, and the boards that are withdrawn.
    """
    mode, result = MODES[attempt.mode], attempt.result
    boards = kinds.attempt_boards(mode, attempt.ranked_on)
    if seasons := seasons_of_day(mode, attempt.ranked_on) if mode.shared else None:
        entries, withdrawn = seasons.read([player.pk])
    else:
        entries, withdrawn = entries_by_player(player.entries.filter(board__in=boards)), set()
    held = entries[player.pk]
    improved = {
        board: result
        for board in boards
        if is_new and (board not in held or result.sort_key < held[board].sort_key)
    }
    wanted = held | improved
    if improved and seasons:
        wanted = seasons.totalled(wanted, withdrawn)
    _place({player.pk: held}, {player.pk: wanted})
    return wanted, withdrawn


@transaction.atomic
def total_seasons_again(mode: Mode, day: date, player_ids: Collection[UUID]) -> None:
    """Bring players' seasons and handicaps into line with a hole that was voided or restored."""
    locking = Player.objects.select_for_update(no_key=True).order_by("pk")
    list(locking.filter(pk__in=player_ids).values_list("pk"))
    if mode.sealed:
        handicaps.refresh(player_ids)
    seasons = seasons_of_day(mode, day)
    held, withdrawn = seasons.read(player_ids)
    _place(held, {player: seasons.totalled(held[player], withdrawn) for player in held})


@transaction.atomic
def rebuild_entries(player: Player, mode: str | None = None) -> None:
    """Make a player's entries, in one mode or in all, just those that their attempts earn."""
    player = players.lock(player)
    if player.banned:
        remove_entries(player)
        return
    entries = player.entries.filter(board__startswith=f"{mode}:" if mode else "")
    _place(entries_by_player(entries), {player.pk: _earned_by(player, mode)})


def rebuild_together(*locked: Player) -> None:
    """For players, none of them banned, between whom games have moved. The counts change once."""
    held = entries_by_player(Entry.objects.filter(player__in=locked))
    _place(held, {player.pk: _earned_by(player) for player in locked})


def _earned_by(player: Player, mode: str | None = None) -> Entries:
    ranked = {
        "mode__in": [name for name in MODES if mode in (name, None)],
        "ranked_on__isnull": False,
    }
    columns = ("mode", "ranked_on", "score", "finished_at", "pk")
    games, rounds = (
        attempts.counted(on_voided_holes=True).filter(**ranked).values_list(*columns)
        for attempts in (player.games, player.rounds)
    )
    attempts = [Scored._make((*row, pk, None)) for *row, pk in games]
    attempts += [Scored._make((*row, None, pk)) for *row, pk in rounds]
    return earned_entries(attempts, withdrawn_boards())


def set_entry(player_id: UUID, board: str, result: Result | None) -> None:
    """For a board that does not follow from games. The caller holds a lock on the whole board."""
    stored = Entry.objects.filter(player=player_id, board=board).values_list(*Result._fields)
    held = {board: Result(*row)} if (row := stored.first()) else {}
    _place({player_id: held}, {player_id: {board: result} if result else {}})


def remove_entries(player: Player) -> None:
    """Take a locked player off every board."""
    leaving = dict.fromkeys(player.entries.values_list("board", "sort_key"), -1)
    player.entries.all().delete()
    counts.change(leaving)


def _place(held: Mapping[UUID, Entries], wanted: Mapping[UUID, Entries]) -> None:
    """Change locked players' entries from `held` to `wanted`, and then the counts."""
    changes: Counter[tuple[str, int]] = Counter()
    written: list[tuple[UUID, str, Result]] = []
    leavers: dict[str, list[UUID]] = defaultdict(list)
    for player_id, new in wanted.items():
        old = held.get(player_id, {})
        for board in old.keys() | new.keys():
            before, after = old.get(board), new.get(board)
            if before == after:
                continue
            if before:
                changes[board, before.sort_key] -= 1
            if after:
                changes[board, after.sort_key] += 1
                written.append((player_id, board, after))
            else:
                leavers[board].append(player_id)

    for board, player_ids in leavers.items():
        Entry.objects.filter(board=board, player__in=player_ids).delete()
    sql.put_entries(written)
    counts.change(changes)
