"""The rule sets, which differ only in what a King and an Ace accept."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from golf.engine.cards import RANKS

PAR = 5


@dataclass(frozen=True, slots=True)
class RuleSet:
    name: str
    #: For each rank on the waste, the ranks that may be played on it.
    accepts: Mapping[str, str] = field(hash=False, repr=False)


def _rule_set(name: str, *, king: str, ace: str) -> RuleSet:
    neighbours = {RANKS[i]: RANKS[i - 1] + RANKS[i + 1] for i in range(1, len(RANKS) - 1)}
    return RuleSet(name, {"A": ace, **neighbours, "K": king})


STANDARD = _rule_set("standard", king="", ace="2")
QUEEN_ON_KING = _rule_set("queen_on_king", king="Q", ace="2")
AROUND_THE_CORNER = _rule_set("around_the_corner", king="QA", ace="2K")

RULE_SETS: Mapping[str, RuleSet] = {
    rules.name: rules for rules in (STANDARD, QUEEN_ON_KING, AROUND_THE_CORNER)
}
