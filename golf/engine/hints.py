"""Hints: the best move from what the player can see, and what there is to learn from it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import chain, islice

from golf.engine.advice import best_run
from golf.engine.cards import RANK_NAMES, RANKS, a_rank, card_label, rank_label
from golf.engine.line import TURN
from golf.engine.position import points_for
from golf.engine.runs import longest_visible_run, visible_run_length
from golf.engine.view import View

#: More would not be read in the middle of a game.
MAX_LESSONS = 2


@dataclass(frozen=True, slots=True)
class Hint:
    #: None when the hole is over.
    move: str | None
    reason: str


def hint(view: View) -> Hint:
    """The same view always gets the same hint."""
    if not view.legal_moves:
        return Hint(None, "The hole is over.")
    run = "" if view.legal_moves == TURN else best_run(view).run
    return Hint(run[:1] or TURN, explain(view, run))


def points_hint(view: View, run: int, longest_run: int) -> Hint:
    """A hint for a game scored in points, given a position's `run` and `longest_run`."""
    if view.legal_moves in ("", TURN):
        return hint(view)
    from golf.engine.points_advice import best_run_for_points  # It loads NumPy.

    plan = best_run_for_points(view, run, longest_run).run
    lessons = chain(_for_points(view, plan, run, longest_run), _lessons(view, plan))
    return Hint(plan[:1] or TURN, _sentences(view, plan, lessons))


def explain(view: View, run: str) -> str:
    """A legal run's first move in words, then the facts on the table that speak for it.

    A run of no cards stands for turning the stock.
    """
    return _sentences(view, run, _lessons(view, run))


def _sentences(view: View, run: str, lessons: Iterator[str]) -> str:
    if run:
        advice = f"Play the {_top(view, run[0])} from column {run[0]}."
    elif view.legal_moves != TURN:
        advice = f"Turn the stock, even though the {_top(view, view.legal_moves[0])} would play."
    else:
        advice = f"Nothing plays on the {card_label(view.waste)}, so turn the stock."
    return " ".join([advice, *islice(lessons, MAX_LESSONS)])


def _lessons(view: View, run: str) -> Iterator[str]:
    if run:
        return _for_playing(view, run)
    plays = view.legal_moves.removesuffix(TURN)
    return _for_waiting(view, plays) if plays else _stock_outlook(view)


def _for_points(view: View, plan: str, run: int, longest_run: int) -> Iterator[str]:
    after = reduce(View.after, plan, view)
    record = max(longest_run, run + len(plan))
    lengths = {rank: visible_run_length(view.rules, after.columns, rank) for rank in view.unseen}
    rank = max(lengths, key=lengths.__getitem__, default=None)
    if rank and lengths[rank] > record:
        lead = f"After {len(plan)} more, turn the stock" if plan else "Save the cards"
        yield f"{lead}: {a_rank(rank)} would start a run of {lengths[rank]}."
    elif plan and record > longest_run:
        yield f"That makes a run of {record}, worth {points_for(0, record):,} points."


def _for_playing(view: View, run: str) -> Iterator[str]:
    column, heights = view.columns[int(run[0]) - 1], view.heights
    if len(run) == sum(heights):
        yield (
            f"It starts a run of {len(run)} that clears the table."
            if run[1:]
            else "It is the last."
        )
        return
    if len(run) > 1:
        yield f"It starts a run of {len(run)}: {_run_ranks(view, run)}."
    if not view.unseen:
        yield "With the stock gone, the longest run is all that counts."
        return
    rival = longest_visible_run(view.rules, view.columns, view.waste)
    if len(rival) > len(run):
        longer = f"The {_top(view, rival[0])} starts a longer run"
        longer = "A longer run is possible" if rival[0] == run[0] else longer
        yield f"{longer}, but leaves less for the turns to come."
    rank = column[-1][0]
    if not _stock_cards_accepting(view, rank):
        yield f"No card left in the stock accepts {a_rank(rank)}, so take the chance."
    if len(column) == max(heights) > 1 and heights.count(len(column)) <= 3:
        which = "the tallest column" if heights.count(len(column)) == 1 else "a tall column"
        yield f"It works {which}, and buried cards are the hardest to clear."
    if len(column) == 1:
        yield "It empties the column."
        return
    helpers = _stock_cards_accepting(view, column[-2][0])
    odds = f", which plays on {helpers} of the {len(view.unseen)} stock cards" if helpers else ""
    yield f"It uncovers the {card_label(column[-2])}{odds if view.unseen[1:] else ''}."


def _for_waiting(view: View, plays: str) -> Iterator[str]:
    on_table = Counter(card[0] for column in view.columns for card in column)

    def dependants(move: str) -> list[str]:
        rank = view.after(move).waste[0]
        return [follower for follower in view.rules.accepts[rank] if on_table[follower]]

    keeper = max(plays, key=lambda move: sum(on_table[rank] for rank in dependants(move)))
    if ranks := dependants(keeper):
        cards = " and ".join(RANK_NAMES[rank] + "s" * (on_table[rank] > 1) for rank in ranks)
        name = "it" if keeper == plays[0] else f"the {_top(view, keeper)}"
        yield f"Keep {name} as a connector for the {cards} still in the columns."
    yield from _stock_outlook(view)


def _stock_outlook(view: View) -> Iterator[str]:
    exposed = {column[-1][0] for column in view.columns if column}
    useful = [rank for rank in view.unseen if exposed.intersection(view.rules.accepts[rank])]
    if len(view.unseen) == 1:
        outcome = "starts a run" if useful else "starts no run"
        yield f"Its last card is {a_rank(view.unseen)}, which {outcome}."
    elif useful:
        ranks = ", ".join(rank_label(rank) for rank in RANKS if rank in useful)
        yield f"{len(useful)} of the {len(view.unseen)} stock cards would start a run ({ranks})."
    else:
        yield "No card left in it starts a run."


def _top(view: View, move: str) -> str:
    return card_label(view.after(move).waste)


def _run_ranks(view: View, run: str) -> str:
    ranks = []
    for move in run:
        view = view.after(move)
        ranks.append(rank_label(view.waste[0]))
    return "-".join(ranks)


def _stock_cards_accepting(view: View, rank: str) -> int:
    return sum(rank in view.rules.accepts[waste] for waste in view.unseen)
