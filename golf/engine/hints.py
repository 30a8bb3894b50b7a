"""Hints: the best move from what the player can see, and what there is to learn from it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from golf.engine.advice import best_move
from golf.engine.cards import RANK_NAMES, RANKS, a_rank, card_label, rank_label
from golf.engine.line import TURN
from golf.engine.runs import longest_visible_run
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
    move = best_move(view)
    return Hint(move, explain(view, move))


def explain(view: View, move: str) -> str:
    """A legal move in words, then the facts on the table that speak for it."""
    plays = view.legal_moves.removesuffix(TURN)
    if move != TURN:
        advice = f"Play the {_top(view, move)} from column {move}."
        lessons = _for_playing(view, move)
    elif plays:
        advice = f"Turn the stock, even though the {_top(view, plays[0])} would play."
        lessons = _for_waiting(view, plays)
    else:
        advice = f"Nothing plays on the {card_label(view.waste)}, so turn the stock."
        lessons = _stock_outlook(view)
    return " ".join([advice, *islice(lessons, MAX_LESSONS)])


def _for_playing(view: View, move: str) -> Iterator[str]:
    run, column = view.run_from(move), view.columns[int(move) - 1]
    heights = [len(each) for each in view.columns]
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
        yield f"Column {rival[0]} starts a longer run, but leaves less for the turns to come."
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
