"""Why one run is better than another, as one of five ideas that a player can practise.

The forecast decides which run is better. Each theme then measures one visible difference between
the two, in rough strokes, and the largest difference names the reason.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from statistics import fmean

from golf.engine.cards import RANKS
from golf.engine.endings import after_run, can_go_on, cards_of
from golf.engine.reasons import Reason
from golf.engine.runs import visible_run_length
from golf.engine.view import View


class Theme(StrEnum):
    LONGEST_RUN = "longest_run"
    CONNECTOR = "connector"
    KINGS_AND_ACES = "kings_and_aces"
    COUNTING = "counting"
    TALL_COLUMNS = "tall_columns"


# What each difference weighs. These were fitted to simulated players with one bad habit each.
EXTRA_CARD = 0.2
CONNECTOR_KEPT = 0.6
KING_OR_ACE_TAKEN = 1.0
CARD_OF_NEXT_RUN = 1.5
UNEVENNESS = 0.15
#: A difference must weigh more than this to explain anything.
TOO_SLIGHT = 0.15


@dataclass(frozen=True, slots=True)
class Explanation:
    theme: Theme
    reason: Reason


def explain_choice(view: View, better: str, worse: str) -> Explanation | None:
    """What speaks for one run against another. None if no theme does."""
    choice = _Choice(view, better, worse)
    if not view.unseen:  # With the stock gone, only the number of cards counts.
        return Explanation(Theme.LONGEST_RUN, _longest_run(choice)[1])
    weighed = [(*found, theme) for theme, weigh in _WEIGHERS.items() if (found := weigh(choice))]
    weight, reason, theme = max(weighed, key=lambda each: each[0])
    return Explanation(theme, reason) if weight > TOO_SLIGHT else None


@dataclass(frozen=True)
class _Choice:
    view: View
    better: str
    worse: str

    @cached_property
    def ends(self) -> tuple[View, View]:
        return after_run(self.view, self.better), after_run(self.view, self.worse)

    @cached_property
    def taken(self) -> list[str]:
        """The cards that only the better run plays."""
        return _only_in(self.view, self.better, self.worse)

    @cached_property
    def kept(self) -> list[str]:
        """The cards that only the worse run plays."""
        return _only_in(self.view, self.worse, self.better)


_Weighed = tuple[float, Reason]


def _longest_run(choice: _Choice) -> _Weighed:
    cards = cards_of(choice.view, choice.better)
    if len(cards) == 1:
        reason = Reason("free_card", {"card": cards[0]})
    else:
        reason = Reason("long_run", {"length": len(cards), "cards": " ".join(cards)})
    return EXTRA_CARD * (len(choice.better) - len(choice.worse)), reason


def _connector(choice: _Choice) -> _Weighed | None:
    """The better run is the shorter, and keeps a card that the other would leave stranded."""
    accepts = choice.view.rules.accepts
    # The cards nearest to the top of their columns come first.
    left = sorted(
        (depth, card)
        for column in choice.ends[1].columns
        for depth, card in enumerate(column[::-1])
    )
    links = [
        (card, each) for _, each in left for card in choice.kept if each[0] in accepts[card[0]]
    ]
    if not links or len(choice.better) >= len(choice.worse):
        return None
    card, follower = links[0]
    return CONNECTOR_KEPT, Reason("keep_connector", {"card": card, "follower": follower})


def _kings_and_aces(choice: _Choice) -> _Weighed | None:
    """They are hard to play because only one rank accepts them. Around the corner, two do."""
    accepted = "".join(choice.view.rules.accepts.values())
    hard = [rank for rank in "KA" if accepted.count(rank) == 1]
    taken = [card for card in choice.taken if card[0] in hard]
    if not taken:
        return None
    gain = len(taken) - sum(card[0] in hard for card in choice.kept)
    code = "take_king" if taken[0][0] == "K" else "take_ace"
    return KING_OR_ACE_TAKEN * gain, Reason(code, {"card": taken[0]})


def _counting(choice: _Choice) -> _Weighed | None:
    """The next turn favours the better run more than it would if every rank were as likely."""
    rules, unseen = choice.view.rules, choice.view.unseen
    after_better, after_worse = (
        {rank: visible_run_length(rules, end.columns, rank) for rank in RANKS}
        for end in choice.ends
    )
    gains = {rank: after_better[rank] - after_worse[rank] for rank in RANKS}
    counted, guessed = fmean(gains[rank] for rank in unseen), fmean(gains.values())
    gone = min((rank for rank in RANKS if rank not in unseen), key=gains.__getitem__, default=None)
    if counted > 0:
        rank = max(unseen, key=lambda rank: gains[rank] * unseen.count(rank))
        reason = Reason("rank_to_come", {"rank": rank, "length": after_better[rank]})
    elif gone and gains[gone] < 0 and can_go_on(choice.ends[1]):
        reason = Reason("rank_gone", {"rank": gone})
    else:
        return None
    return CARD_OF_NEXT_RUN * (counted - guessed), reason


def _tall_columns(choice: _Choice) -> _Weighed:
    """The better run leaves the columns more even."""
    after_better, after_worse = (
        sum(height**2 for height in end.heights) - sum(end.heights) ** 2 / len(end.heights)
        for end in choice.ends
    )
    height = {card: at for column in choice.view.columns for at, card in enumerate(column)}
    if choice.taken:
        reason = Reason("tall_column", {"card": max(choice.taken, key=height.__getitem__)})
    else:
        reason = Reason("short_column", {"card": min(choice.kept, key=height.__getitem__)})
    return UNEVENNESS * (after_worse - after_better), reason


_WEIGHERS: Mapping[Theme, Callable[[_Choice], _Weighed | None]] = {
    Theme.LONGEST_RUN: _longest_run,
    Theme.CONNECTOR: _connector,
    Theme.KINGS_AND_ACES: _kings_and_aces,
    Theme.COUNTING: _counting,
    Theme.TALL_COLUMNS: _tall_columns,
}


def _only_in(view: View, run: str, other: str) -> list[str]:
    others = cards_of(view, other)
    return [card for card in cards_of(view, run) if card not in others]
