"""Judging stored games and rounds by their lines alone, for the audit."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any

from golf import engine, outcomes
from golf.models import Attempt, Game, Round
from golf.modes import MODES

# An attempt with no `ranked_on` is on no board, even if a moderator restores its score.
MARKED_DAMAGED = {"damaged": True, "voided": True, "ranked_on": None}


class CannotReplay(Exception):
    """This game or round is too damaged to be given any score."""


@dataclass(frozen=True)
class Fault:
    attempt: Attempt
    reason: str
    corrections: dict[str, Any]

    def __str__(self) -> str:
        return f"{self.attempt._meta.model_name} {self.attempt.pk} {self.reason}"

    def correct(self) -> None:
        self.attempt.save(update_fields=list(self.corrections))


def faults_in(games: list[Game], rounds: list[Round]) -> list[Fault]:
    """Judge one player's games and rounds. The objects are corrected, unsaved."""
    faults: list[Fault] = []
    holes: dict[Any, list[Game]] = {round_.pk: [] for round_ in rounds}
    taken = {_only_game_on(game) for game in games if not game.damaged}
    for game in games:
        try:
            if game.damaged and (hole := _only_game_on(game)) and hole in taken:
                raise CannotReplay("was damaged, and another game has taken its place")
            faults += _game_faults(game)
            taken.add(_only_game_on(game))
        except CannotReplay as error:
            faults += _mark_damaged(game, error)
        if game.round_id in holes:
            holes[game.round_id].append(game)
    for round_ in rounds:
        try:
            faults += _round_faults(round_, holes[round_.pk])
        except CannotReplay as error:
            faults += _mark_damaged(round_, error)
    return faults


def _only_game_on(game: Game) -> tuple[str, date] | None:
    """The shared hole on which this must be the player's only such game, if there is one."""
    mode = MODES.get(game.mode)
    exclusive = mode and not game.unranked and (mode.sealed or game.finished_at is None)
    return (game.mode, game.date) if exclusive and game.date else None


def _game_faults(game: Game) -> Iterator[Fault]:
    if game.mode not in MODES or game.rules not in engine.RULE_SETS:
        raise CannotReplay(f"has an unknown mode or rules, {game.mode!r} and {game.rules!r}")
    try:
        position = game.position
    except engine.InvalidDeal as error:
        raise CannotReplay(f"has an unreadable deal: {error}") from None
    except (engine.IllegalMove, engine.UnreadableMove) as error:
        reason = f"does not replay: {str(error).removesuffix('.')}"
        if game.finished_at:
            raise CannotReplay(reason) from None
        yield _fault(game, reason, {"moves": game.moves[: error.move_index]})
        return
    if game.finished_at is None:
        yield from _compare(game, ranked_on=None)
        return
    if not position.is_over:
        raise CannotReplay("is scored, but its line stops before the hole is over")
    yield from _compare(game, **outcomes.of_game(game, position, game.finished_at)._asdict())


def _round_faults(round_: Round, games: list[Game]) -> Iterator[Fault]:
    if round_.mode not in MODES:
        raise CannotReplay(f"has an unknown mode, {round_.mode!r}")
    holes = [game for game in games if game.finished_at and not game.damaged]
    if len(holes) != round_.mode_info.holes:
        if round_.finished_at:
            raise CannotReplay(f"is scored, but {len(holes)} of its holes replay")
        if any(game.damaged for game in games):
            raise CannotReplay("has a hole that does not replay")
        yield from _compare(round_, ranked_on=None)
        return
    end = round_.finished_at or max(game.finished_at for game in holes if game.finished_at)
    yield from _compare(round_, **outcomes.of_round(round_, holes, end)._asdict())


def _compare(attempt: Attempt, **replayed: Any) -> Iterator[Fault]:
    replayed["damaged"] = False  # Someone may have mended it.
    if wrong := {name: true for name, true in replayed.items() if getattr(attempt, name) != true}:
        stored = " and ".join(f"{name} {getattr(attempt, name)}" for name in wrong)
        true = " and ".join(map(str, wrong.values()))
        yield _fault(attempt, f"has {stored}, and its replay gives {true}", wrong)


def _mark_damaged(attempt: Attempt, error: CannotReplay) -> Iterator[Fault]:
    if any(getattr(attempt, name) != value for name, value in MARKED_DAMAGED.items()):
        yield _fault(attempt, str(error), MARKED_DAMAGED)


def _fault(attempt: Attempt, reason: str, corrections: dict[str, Any]) -> Fault:
    for name, value in corrections.items():
        setattr(attempt, name, value)
    return Fault(attempt, reason, corrections)
