"""Hints: the best move from what the player can see, and what there is to learn from it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import reduce
from itertools import chain, islice

from golf.engine.advice import best_run
from golf.engine.cards import RANKS
from golf.engine.line import TURN
from golf.engine.position import points_for
from golf.engine.reasons import Reason
from golf.engine.runs import longest_visible_run, visible_run_length
from golf.engine.view import View

#: More would not be read in the middle of a game.
MAX_LESSONS = 2


@dataclass(frozen=True, slots=True)
class Hint:
    #: None when the hole is over.
    move: str | None
    why: Reason

    @property
    def reason(self) -> str:
        return str(self.why)


def hint(view: View) -> Hint:
    """The same view always gets the same hint."""
    if not view.legal_moves:
        return Hint(None, Reason("over", {"lessons": []}))
    run = "" if view.legal_moves == TURN else best_run(view).run
    return Hint(run[:1] or TURN, explain(view, run))


def points_hint(view: View, run: int, longest_run: int) -> Hint:
    """A hint for a game scored in points, given a position's `run` and `longest_run`."""
    if view.legal_moves in ("", TURN):
        return hint(view)
    from golf.engine.points_advice import best_run_for_points  # It loads NumPy.

    plan = best_run_for_points(view, run, longest_run).run
    lessons = chain(_for_points(view, plan, run, longest_run), _lessons(view, plan))
    return Hint(plan[:1] or TURN, _advice(view, plan, lessons))


def explain(view: View, run: str) -> Reason:
    """A legal run's first move, with the facts on the table that speak for it.

    A run of no cards stands for turning the stock.
    """
    return _advice(view, run, _lessons(view, run))


def _advice(view: View, run: str, lessons: Iterator[Reason]) -> Reason:
    told = {"lessons": [asdict(lesson) for lesson in islice(lessons, MAX_LESSONS)]}
    if run:
        return Reason("play", {"card": _top(view, run[0]), "column": int(run[0]), **told})
    if view.legal_moves != TURN:
        return Reason("wait", {"card": _top(view, view.legal_moves[0]), **told})
    return Reason("turn", {"card": view.waste, **told})


def _lessons(view: View, run: str) -> Iterator[Reason]:
    if run:
        return _for_playing(view, run)
    plays = view.legal_moves.removesuffix(TURN)
    return _for_waiting(view, plays) if plays else _stock_outlook(view)


def _for_points(view: View, plan: str, run: int, longest_run: int) -> Iterator[Reason]:
    after = reduce(View.after, plan, view)
    record = max(longest_run, run + len(plan))
    lengths = {rank: visible_run_length(view.rules, after.columns, rank) for rank in view.unseen}
    rank = max(lengths, key=lengths.__getitem__, default=None)
    if rank and lengths[rank] > record:
        hope = {"rank": rank, "length": lengths[rank]}
        yield (
            Reason("prepare_run", {"more": len(plan), **hope})
            if plan
            else Reason("save_cards", hope)
        )
    elif plan and record > longest_run:
        yield Reason("record_run", {"length": record, "points": points_for(0, record)})


def _for_playing(view: View, run: str) -> Iterator[Reason]:
    column, heights = view.columns[int(run[0]) - 1], view.heights
    if len(run) == sum(heights):
        yield Reason("clears", {"length": len(run)}) if run[1:] else Reason("last_card", {})
        return
    if len(run) > 1:
        yield Reason("starts_run", {"length": len(run), "run": _run_ranks(view, run)})
    if not view.unseen:
        yield Reason("stock_gone", {})
        return
    rival = longest_visible_run(view.rules, view.columns, view.waste)
    if len(rival) > len(run):
        from_card = Reason("longer_run_from_card", {"card": _top(view, rival[0])})
        yield Reason("longer_run", {}) if rival[0] == run[0] else from_card
    rank = column[-1][0]
    if not _stock_cards_accepting(view, rank):
        yield Reason("last_chance", {"rank": rank})
    if len(column) == max(heights) > 1 and heights.count(len(column)) <= 3:
        yield Reason("works_tallest" if heights.count(len(column)) == 1 else "works_tall", {})
    if len(column) == 1:
        yield Reason("empties", {})
    elif (useful := _stock_cards_accepting(view, column[-2][0])) and view.unseen[1:]:
        odds = {"useful": useful, "stock": len(view.unseen)}
        yield Reason("uncovers_playable", {"card": column[-2], **odds})
    else:
        yield Reason("uncovers", {"card": column[-2]})


def _for_waiting(view: View, plays: str) -> Iterator[Reason]:
    on_table = Counter(card[0] for column in view.columns for card in column)

    def dependants(move: str) -> list[str]:
        rank = view.after(move).waste[0]
        return [follower for follower in view.rules.accepts[rank] if on_table[follower]]

    keeper = max(plays, key=lambda move: sum(on_table[rank] for rank in dependants(move)))
    if ranks := dependants(keeper):
        followers = " ".join("".join(rank * min(on_table[rank], 2) for rank in ranks))
        if keeper == plays[0]:
            yield Reason("keep_it", {"followers": followers})
        else:
            yield Reason("keep_another", {"card": _top(view, keeper), "followers": followers})
    yield from _stock_outlook(view)


def _stock_outlook(view: View) -> Iterator[Reason]:
    exposed = {column[-1][0] for column in view.columns if column}
    useful = [rank for rank in view.unseen if exposed.intersection(view.rules.accepts[rank])]
    if len(view.unseen) == 1:
        yield Reason("last_starts_run" if useful else "last_starts_none", {"rank": view.unseen})
    elif useful:
        ranks = " ".join(rank for rank in RANKS if rank in useful)
        odds = {"useful": len(useful), "stock": len(view.unseen)}
        yield Reason("stock_starts_runs", {**odds, "ranks": ranks})
    else:
        yield Reason("stock_starts_none", {})


def _top(view: View, move: str) -> str:
    return view.after(move).waste


def _run_ranks(view: View, run: str) -> str:
    ranks = []
    for move in run:
        view = view.after(move)
        ranks.append(view.waste[0])
    return " ".join(ranks)


def _stock_cards_accepting(view: View, rank: str) -> int:
    return sum(rank in view.rules.accepts[waste] for waste in view.unseen)
