"""What speaks for a move or a run: a code and its values, which are worded only to be shown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from golf.engine.cards import card_label, rank_label, rank_name
from golf.engine.words import gettext_noop, say

#: A hint begins with one of these.
ADVICE = {
    "over": gettext_noop("The hole is over."),
    "play": gettext_noop("Play the {card} from column {column}."),
    "wait": gettext_noop("Turn the stock, even though the {card} would play."),
    "turn": gettext_noop("Nothing plays on the {card}, so turn the stock."),
}

#: The facts on the table that follow it.
LESSONS = {
    "prepare_run": gettext_noop(
        "After {more} more, turn the stock: a {rank} would start a run of {length}."
    ),
    "save_cards": gettext_noop("Save the cards: a {rank} would start a run of {length}."),
    "record_run": gettext_noop("That makes a run of {length}, worth {points} points."),
    "clears": gettext_noop("It starts a run of {length} that clears the table."),
    "last_card": gettext_noop("It is the last."),
    "starts_run": gettext_noop("It starts a run of {length}: {run}."),
    "stock_gone": gettext_noop("With the stock gone, the longest run is all that counts."),
    "longer_run": gettext_noop("A longer run is possible, but leaves less for the turns to come."),
    "longer_run_from_card": gettext_noop(
        "The {card} starts a longer run, but leaves less for the turns to come."
    ),
    "longer_run_from_column": gettext_noop(
        "Column {column} starts a longer run, but leaves less for the turns to come."
    ),
    "last_chance": gettext_noop("No card left in the stock accepts a {rank}, so take the chance."),
    "works_tallest": gettext_noop(
        "It works the tallest column, and buried cards are the hardest to clear."
    ),
    "works_tall": gettext_noop(
        "It works a tall column, and buried cards are the hardest to clear."
    ),
    "empties": gettext_noop("It empties the column."),
    "uncovers_playable": gettext_noop(
        "It uncovers the {card}, which plays on {useful} of the {stock} stock cards."
    ),
    "uncovers": gettext_noop("It uncovers the {card}."),
    "keep_it": gettext_noop("Keep it as a connector for the {followers} still in the columns."),
    "keep_another": gettext_noop(
        "Keep the {card} as a connector for the {followers} still in the columns."
    ),
    "last_starts_run": gettext_noop("Its last card is a {rank}, which starts a run."),
    "last_starts_none": gettext_noop("Its last card is a {rank}, which starts no run."),
    "stock_starts_runs": gettext_noop(
        "{useful} of the {stock} stock cards would start a run ({ranks})."
    ),
    "stock_starts_none": gettext_noop("No card left in it starts a run."),
}

#: Why a puzzle's best run is the best.
THEMES = {
    "free_card": gettext_noop("The {card} plays, and keeping it gains too little."),
    "long_run": gettext_noop(
        "Read the whole run first. The best one takes {length} cards: {cards}."
    ),
    "keep_connector": gettext_noop(
        "Keep the {card} as a connector: the {follower} can play on it later."
    ),
    "take_king": gettext_noop(
        "Take the {card} while you can, because a King plays only on a Queen."
    ),
    "take_ace": gettext_noop("Take the {card} while you can, because an Ace plays only on a 2."),
    "rank_to_come": gettext_noop(
        "Count the stock: the {rank} is still to come. The best choice leaves it a run of {length}."
    ),
    "rank_gone": gettext_noop(
        "Count the stock. No {rank} is left in it, so do not save a run for one."
    ),
    "tall_column": gettext_noop(
        "Take the {card} and work the tall columns: buried cards are hardest to clear."
    ),
    "short_column": gettext_noop(
        "Leave the {card}. Its column is short, and each column is a chance to play."
    ),
}

WORDS = ADVICE | LESSONS | THEMES

SEVERAL = {
    "A": gettext_noop("Aces"),
    "J": gettext_noop("Jacks"),
    "Q": gettext_noop("Queens"),
    "K": gettext_noop("Kings"),
}


@dataclass(frozen=True, slots=True)
class Reason:
    code: str
    #: Plain JSON. Cards are such as "TH" and ranks such as "T", and several have spaces between.
    #: Advice has `lessons`, a list of further reasons, each a `code` and its `values`.
    values: Mapping[str, Any]

    def __str__(self) -> str:
        values = dict(self.values)
        lessons = [str(Reason(**lesson)) for lesson in values.pop("lessons", ())]
        shown = {name: _shown(name, value) for name, value in values.items()}
        # A full-width stop brings its own space.
        return re.sub("(?<=。) ", "", " ".join([say(WORDS[self.code], **shown), *lessons]))


def _shown(name: str, value: str | int) -> str | int:
    if isinstance(value, int):
        return value
    match name:
        case "rank":
            return rank_name(value)
        case "run" | "ranks":
            return ("-" if name == "run" else ", ").join(map(rank_label, value.split()))
        case "followers":
            return _followers(value.split())
    return " ".join(map(card_label, value.split()))


def _followers(ranks: list[str]) -> str:
    """One or two ranks. Each is given twice if the columns hold more than one of it."""
    first, *others = (
        rank_name(rank) if ranks.count(rank) == 1 else _several(rank)
        for rank in dict.fromkeys(ranks)
    )
    return say("{one} and {other}", one=first, other=others[0]) if others else first


def _several(rank: str) -> str:
    # Translators: several cards of a numbered rank, as in "the 7s".
    return say(SEVERAL[rank]) if rank in SEVERAL else say("{rank}s", rank=rank_label(rank))
